#include "ui/window/start_page.h"

#include <QBoxLayout>
#include <QFileInfo>
#include <QGridLayout>
#include <QLabel>
#include <QMenu>
#include <QPushButton>
#include <QScrollArea>

#include "engine/solvers.h"
#include "ui/common/strings.h"
#include "ui/common/widgets.h"
#include "ui/window/example_card.h"
#include "ui/window/recent_files.h"

namespace fieldscope::ui {
namespace {

constexpr int galleryColumns = 3;
constexpr int gap = 20;
constexpr int pageWidth = galleryColumns * (exampleCardWidth + gap) - gap;

QPushButton* button(const QString& icon, const QString& text) {
  auto* made = new QPushButton(iconNamed(icon), ' ' + text);
  made->setObjectName(text);
  return made;
}

}  // namespace

StartPage::StartPage() : recent_(new QWidget) {
  auto* content = new QWidget;
  content->setFixedWidth(pageWidth);
  QBoxLayout* layout = column(content, 0, 10);
  layout->addLayout(makeHeader());
  layout->addSpacing(18);
  layout->addWidget(plainLabel("Examples", "heading"));
  layout->addWidget(
      plainLabel("Click one to watch it run. Or drop your own case, data or result on this window.", "muted"));
  layout->addLayout(makeGallery());
  layout->addSpacing(12);
  layout->addWidget(recent_);
  layout->addStretch();
  column(recent_, 0, 0);

  auto* sheet = new QWidget;
  row(sheet, 32, 0)->addWidget(content);
  QScrollArea* scroller = scrolling(sheet);
  scroller->setHorizontalScrollBarPolicy(Qt::ScrollBarAsNeeded);
  column(this, 0, 0)->addWidget(scroller);
}

QLayout* StartPage::makeHeader() {
  auto* logo = new QLabel;
  logo->setPixmap(iconNamed("fieldscope").pixmap(56));
  QBoxLayout* name = column(nullptr, 0, 0);
  name->addWidget(plainLabel("Fieldscope", "title"));
  name->addWidget(plainLabel("GPU solvers that show their results as they compute", "muted"));

  QPushButton* open = button("open", "Open…");
  QPushButton* openResult = button("results", "Open result…");
  QPushButton* create = button("plus", "New case");
  connect(open, &QPushButton::clicked, this, &StartPage::openRequested);
  connect(openResult, &QPushButton::clicked, this, &StartPage::openResultRequested);
  create->setMenu(new QMenu(create));
  for (const SolverType* solver : solver_types()) {
    create->menu()->addAction(toQt(solver->title()), this, [this, solver] { emit newCaseChosen(solver); });
  }

  QBoxLayout* header = row(nullptr, 0, 10);
  header->addWidget(logo);
  header->addLayout(name, 1);
  for (QPushButton* each : {open, openResult, create}) header->addWidget(each);
  return header;
}

QLayout* StartPage::makeGallery() {
  auto* gallery = new QGridLayout;
  gallery->setSpacing(gap);
  gallery->setAlignment(Qt::AlignLeft);
  for (const SolverType* solver : solver_types()) {
    for (const Example& example : solver->examples()) {
      QAbstractButton* card = exampleCard(example);
      connect(card, &QAbstractButton::clicked, this, [this, name = example.name] { emit exampleChosen(name); });
      gallery->addWidget(card, gallery->count() / galleryColumns, gallery->count() % galleryColumns);
    }
  }
  return gallery;
}

void StartPage::showEvent(QShowEvent* /*event*/) {
  qDeleteAll(recent_->findChildren<QWidget*>(Qt::FindDirectChildrenOnly));
  const QStringList files = recentFiles();
  if (!files.empty()) recent_->layout()->addWidget(plainLabel("Recent", "heading"));
  for (const QString& file : files) {
    const QString folder = fontMetrics().elidedText(QFileInfo(file).path(), Qt::ElideLeft, pageWidth * 2 / 3);
    QPushButton* entry = button("file", plainTitle(QFileInfo(file).fileName() + "   in " + folder));
    entry->setObjectName(file);
    setRole(entry, "link");
    connect(entry, &QPushButton::clicked, this, [this, file] { emit recentChosen(file); });
    recent_->layout()->addWidget(entry);
  }
}

}  // namespace fieldscope::ui
