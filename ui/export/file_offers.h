#pragma once

#include <QObject>

#include "ui/export/figure.h"

namespace fieldscope::ui {

class Chart;
class FigureDialog;

/// The dialogs that lead from a command to a written file.
class FileOffers : public QObject {
  Q_OBJECT

 public:
  /// Files are suggested beside the case that `content` gives, and named after it. None may replace one of its inputs.
  FileOffers(QWidget* owner, std::function<Case()> content);

  void exportChart(const QString& title, const Chart& chart);
  void exportTable(const QString& title, const Chart& chart);

 signals:
  void announced(const QString& message);
  void failed(const fieldscope::ui::Failure& failure);

 protected:
  /// Shows the dialog, and then asks for a file. `options` are those to begin with, and take the user's choices.
  FigureDialog& offerFigure(const QString& title, const QString& name, const FigureMaker& make, FigureOptions& options);
  /// Asks for a file, and writes it in the background.
  void offerFile(const QString& title, const QString& name, const std::vector<std::string>& extensions,
                 const FileWriter& write);
  /// The case's file, with `name` and another extension, which is given without its dot.
  std::filesystem::path suggestedFile(const QString& name, const std::string& extension) const;

 private:
  QWidget* owner_;
  std::function<Case()> content_;
  FigureOptions chartOptions_{{2400, 1200}, &printTheme};
};

}  // namespace fieldscope::ui
