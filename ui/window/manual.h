#pragma once

#include <QWidget>

class QListWidget;
class QToolBar;

namespace fieldscope::ui {

class ManualPage;

/// A window for the pages of docs/, which are built into the program.
class Manual : public QWidget {
 public:
  explicit Manual(QWidget* parent);

  /// Comes to the front with a page such as "hydro".
  void showPage(const QString& name);

 private:
  QToolBar* makeToolBar();
  void listPages();

  QListWidget* contents_;
  ManualPage* page_;
};

}  // namespace fieldscope::ui
