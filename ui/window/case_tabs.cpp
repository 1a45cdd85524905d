#include "ui/window/case_tabs.h"

#include <QBoxLayout>
#include <QTabBar>
#include <QToolBar>
#include <QToolButton>
#include <algorithm>

#include "ui/common/strings.h"
#include "ui/common/widgets.h"
#include "ui/window/case_page.h"

namespace fieldscope::ui {
namespace {

QIcon iconOf(const Session& session) {
  if (!session.running()) return iconNamed(session.showsPreview() ? "file" : "results");
  return iconNamed(session.paused() ? "pause" : "run", QPalette::Link);
}

}  // namespace

CaseTabs::CaseTabs() : bar_(new QTabBar), tools_(new QToolBar) {
  setRole(this, "tabs");
  tools_->setIconSize({16, 16});
  tools_->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
  bar_->setObjectName("cases");
  bar_->setDrawBase(false);
  bar_->setExpanding(false);
  bar_->setElideMode(Qt::ElideRight);
  bar_->setSelectionBehaviorOnRemove(QTabBar::SelectPreviousTab);
  bar_->addTab(iconNamed("home"), "Home  ");
  bar_->setTabToolTip(0, "Examples, recent files and new cases (Ctrl+T)");
  QBoxLayout* layout = row(this, 0, 8);
  layout->setContentsMargins(4, 0, 6, 0);
  layout->addWidget(bar_, 1, Qt::AlignBottom);
  layout->addWidget(tools_);
  connect(bar_, &QTabBar::currentChanged, this, &CaseTabs::currentChanged);

  bar_->addAction("Home", QKeySequence("Ctrl+T"), this, [this] { setCurrent(nullptr); });
  bar_->addAction("Next case", this, [this] { step(1); })->setShortcuts({{"Ctrl+Tab"}, {"Ctrl+PgDown"}});
  bar_->addAction("Previous case", this, [this] { step(-1); })->setShortcuts({{"Ctrl+Shift+Tab"}, {"Ctrl+PgUp"}});
  bar_->addAction("Close the case", QKeySequence("Ctrl+W"), this, [this] {
    if (current()) emit closeRequested(current());
  });
}

CasePage* CaseTabs::current() const { return bar_->currentIndex() > 0 ? pages_[bar_->currentIndex() - 1] : nullptr; }

void CaseTabs::setCurrent(const CasePage* page) { bar_->setCurrentIndex(tabOf(page)); }

void CaseTabs::add(CasePage* page) {
  pages_.push_back(page);
  QToolButton* close = iconButton("remove", "Close the case (Ctrl+W)");
  close->setObjectName("Close");
  close->setFocusPolicy(Qt::NoFocus);
  close->setFixedSize(18, 18);
  connect(close, &QToolButton::clicked, this, [this, page] { emit closeRequested(page); });
  bar_->setTabButton(bar_->addTab({}), QTabBar::RightSide, close);
  connect(&page->session(), &Session::stateChanged, this, [this, page] { showState(page); });
  showState(page);
  setCurrent(page);
}

void CaseTabs::remove(const CasePage* page) {
  const int tab = tabOf(page);
  if (tab == 0) return;
  pages_[tab - 1]->session().disconnect(this);
  std::erase(pages_, page);
  bar_->removeTab(tab);
}

int CaseTabs::tabOf(const CasePage* page) const {
  const auto found = std::ranges::find(pages_, page);
  return found == pages_.end() ? 0 : static_cast<int>(found - pages_.begin()) + 1;
}

void CaseTabs::showState(CasePage* page) {
  const Document& document = page->session().document();
  const int tab = tabOf(page);
  bar_->setTabText(tab, (document.modified() ? "• " : "") + plainTitle(page->title()));
  bar_->setTabIcon(tab, iconOf(page->session()));
  bar_->setTabToolTip(tab, plainTip(toQt(document.content().file())));
}

void CaseTabs::step(int tabs) { bar_->setCurrentIndex((bar_->currentIndex() + bar_->count() + tabs) % bar_->count()); }

}  // namespace fieldscope::ui
