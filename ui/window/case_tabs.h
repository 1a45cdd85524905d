#pragma once

#include <QFrame>
#include <vector>

class QTabBar;
class QToolBar;

namespace fieldscope::ui {

class CasePage;

/// A tab for the start page, which a null page stands for, and one for each open case.
class CaseTabs : public QFrame {
  Q_OBJECT

 public:
  CaseTabs();

  /// For commands at the right of the tabs.
  QToolBar& tools() { return *tools_; }
  const std::vector<CasePage*>& pages() const { return pages_; }
  CasePage* current() const;
  void setCurrent(const CasePage* page);
  /// It becomes the current one.
  void add(CasePage* page);
  void remove(const CasePage* page);

 signals:
  void currentChanged();
  void closeRequested(fieldscope::ui::CasePage* page);

 private:
  int tabOf(const CasePage* page) const;
  void showState(CasePage* page);
  void step(int tabs);

  QTabBar* bar_;
  QToolBar* tools_;
  std::vector<CasePage*> pages_;
};

}  // namespace fieldscope::ui
