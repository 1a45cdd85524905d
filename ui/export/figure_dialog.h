#pragma once

#include <QDialog>
#include <QTimer>

#include "ui/common/single_job.h"
#include "ui/export/figure.h"

class QCheckBox;
class QComboBox;
class QLabel;
class QSpinBox;

namespace fieldscope::ui {

/// Chooses a figure's size, theme and format beside a preview. It deletes itself when it is closed.
class FigureDialog : public QDialog {
  Q_OBJECT

 public:
  FigureDialog(QWidget* parent, const QString& title, FigureMaker make, const FigureOptions& first);

  /// For a figure of a view.
  void offerFit();
  /// Offers these formats instead, and nothing about paper.
  void offerVideo(const std::vector<std::string>& extensions);

  FigureOptions options() const;
  /// Without the dot.
  std::string extension() const;

 private:
  QSpinBox* numberBox(const QString& name, int least, int most, int value, const QString& unit) const;
  void followOptions();
  void drawPreview();

  FigureMaker make_;
  QTimer previewDue_;
  QLabel* preview_;
  QLabel* onPaper_;
  QSpinBox* width_;
  QSpinBox* height_;
  QSpinBox* dpi_;
  QSpinBox* text_;
  QComboBox* theme_;
  QComboBox* format_;
  QCheckBox* fit_;
  QPushButton* save_;
  SingleJob drawing_{[this] { drawPreview(); }};
};

}  // namespace fieldscope::ui
