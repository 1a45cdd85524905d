#pragma once

#include <QDialog>
#include <vector>

#include "engine/batch/batch.h"

class QBoxLayout;
class QComboBox;
class QLabel;
class QLineEdit;
class QSpinBox;

namespace fieldscope::ui {

/// Makes a batch of a case: a sweep, or its series in parts. It deletes itself when it is closed.
class BatchDialog : public QDialog {
  Q_OBJECT

 public:
  BatchDialog(QWidget* parent, Case content);

 signals:
  void created(const std::filesystem::path& folder);

 private:
  struct SweepRow {
    QComboBox* key;
    QLineEdit* values;
  };

  QWidget* makeFolderRow();
  void addSweepRow();
  /// Throws an InputError for what cannot be read.
  BatchPlan plan() const;
  void check();
  void create();
  void say(const QString& text, const QString& role);

  Case content_;
  QStringList keys_;
  std::vector<SweepRow> rows_;
  QBoxLayout* sweeps_;
  QWidget* parts_;
  QSpinBox* perJob_;
  QLineEdit* folder_;
  QLabel* verdict_;
  QPushButton* start_;
  std::size_t items_ = 0;  ///< of the case's series, once they are counted
};

}  // namespace fieldscope::ui
