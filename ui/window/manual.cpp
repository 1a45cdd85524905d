#include "ui/window/manual.h"

#include <QBoxLayout>
#include <QDir>
#include <QLineEdit>
#include <QListWidget>
#include <QScreen>
#include <QToolBar>
#include <algorithm>

#include "ui/common/widgets.h"
#include "ui/window/manual_page.h"

namespace fieldscope::ui {
namespace {

QString titleOf(const QString& name) {
  QFile file(":/docs/" + name + ".md");
  return file.open(QFile::ReadOnly) ? QString(file.readLine()).remove('#').remove('`').trimmed() : name;
}

}  // namespace

Manual::Manual(QWidget* parent) : QWidget(parent, Qt::Window), contents_(new QListWidget), page_(new ManualPage) {
  setObjectName("manual");
  setWindowTitle("Manual – Fieldscope");
  page_->setObjectName("page");
  contents_->setObjectName("contents");
  contents_->setFixedWidth(310);
  contents_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
  setRole(contents_, "contents");
  contents_->ensurePolished();  // rows take their height from the style when they are added
  listPages();

  QBoxLayout* panes = row(nullptr, 0, 0);
  panes->addWidget(contents_);
  panes->addWidget(page_, 1);
  QBoxLayout* layout = column(this, 0, 0);
  layout->addWidget(makeToolBar());
  layout->addLayout(panes);
  page_->setFocus();
  addAction("Close", QKeySequence("Ctrl+W"), this, &QWidget::close);
  addAction("Close", QKeySequence("Esc"), this, &QWidget::close);
  resize(QSize(1100, 760).boundedTo(screen()->availableSize() - QSize(0, 60)));
}

void Manual::showPage(const QString& name) {
  show();
  page_->setSource("qrc:/docs/" + name + ".md");
  raise();
  activateWindow();
}

QToolBar* Manual::makeToolBar() {
  auto* bar = new QToolBar;
  setRole(bar, "main");
  bar->setIconSize({18, 18});
  QAction* back = addCommand(bar, {"back", "Back", "Back", {"Alt+Left"}}, [this] { page_->backward(); });
  QAction* forward = addCommand(bar, {"forward", "Forward", "Forward", {"Alt+Right"}}, [this] { page_->forward(); });
  connect(page_, &QTextBrowser::backwardAvailable, back, &QAction::setEnabled);
  connect(page_, &QTextBrowser::forwardAvailable, forward, &QAction::setEnabled);

  QLineEdit* search = searchField(this, "Find on this page");
  search->setMaximumWidth(280);
  bar->addWidget(search);
  connect(search, &QLineEdit::returnPressed, this, [this, search] {
    if (page_->find(search->text())) return;
    page_->moveCursor(QTextCursor::Start);
    page_->find(search->text());
  });
  return bar;
}

// A page such as hydro-tides stands under hydro.
void Manual::listPages() {
  QStringList names = QDir(":/docs").entryList({"*.md"}).replaceInStrings(".md", "");
  std::ranges::sort(names, {}, [](const QString& name) { return std::pair(!name.startsWith("window"), name); });
  for (const QString& name : names) {
    const bool subordinate = name.contains('-') && names.contains(name.section('-', 0, 0));
    auto* item = new QListWidgetItem((subordinate ? "     " : "") + titleOf(name), contents_);
    item->setToolTip(titleOf(name));
  }
  connect(contents_, &QListWidget::currentRowChanged, this, [this, names](int row) {
    if (row >= 0) showPage(names[row]);
  });
  connect(page_, &QTextBrowser::sourceChanged, this, [this, names](const QUrl& page) {
    const QSignalBlocker quiet(contents_);
    contents_->setCurrentRow(names.indexOf(QFileInfo(page.path()).baseName()));
  });
}

}  // namespace fieldscope::ui
