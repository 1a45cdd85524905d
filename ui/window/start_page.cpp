#include "ui/window/start_page.h"

#include <QBoxLayout>
#include <QFileInfo>
#include <QGridLayout>
#include <QLabel>
#include <QMenu>
#include <QPushButton>
#include <QScrollArea>

#include "engine/solvers.h"
#include "ui/common/dialogs.h"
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

void clear(QWidget* section) {
  for (QWidget* part : section->findChildren<QWidget*>(Qt::FindDirectChildrenOnly)) {
    section->layout()->removeWidget(part);
    part->hide();
    part->deleteLater();  // one of its own buttons may have led here
  }
}

}  // namespace

StartPage::StartPage() : unsaved_(new QWidget), recent_(new QWidget) {
  auto* content = new QWidget;
  content->setFixedWidth(pageWidth);
  QBoxLayout* layout = column(content, 0, 10);
  layout->addLayout(makeHeader());
  layout->addSpacing(12);
  layout->addWidget(unsaved_);
  layout->addWidget(recent_);
  layout->addWidget(plainLabel("Examples", "heading"));
  layout->addWidget(
      plainLabel("Click one to watch it run. Or drop your own case, data or result on this window.", "muted"));
  layout->addLayout(makeGallery());
  layout->addStretch();
  column(unsaved_, 0, 8);
  (new QGridLayout(recent_))->setContentsMargins(0, 0, 0, 6);
  recent_->layout()->setSpacing(0);

  auto* sheet = new QWidget;
  row(sheet, 32, 0)->addWidget(content);
  QScrollArea* scroller = scrolling(sheet);
  scroller->setHorizontalScrollBarPolicy(Qt::ScrollBarAsNeeded);
  column(this, 0, 0)->addWidget(scroller);
}

QLayout* StartPage::makeHeader() {
  auto* emblem = new QLabel;
  emblem->setPixmap(logo().pixmap(56));
  QBoxLayout* name = column(nullptr, 0, 0);
  name->addWidget(plainLabel("Fieldscope", "title"));
  name->addWidget(plainLabel("GPU solvers that show their results as they compute", "muted"));

  QPushButton* open = button("open", "Open…");
  QPushButton* openResult = button("results", "Open result…");
  QPushButton* openData = button("open", "Open folder…");
  openData->setToolTip("A folder of camera images or of interferograms (Ctrl+Shift+O)");
  QPushButton* create = button("plus", "New case");
  connect(open, &QPushButton::clicked, this, &StartPage::openRequested);
  for (QPushButton* each : {openData, openResult})
    connect(each, &QPushButton::clicked, this, &StartPage::openFolderRequested);
  create->setMenu(new QMenu(create));
  for (const SolverType* solver : solver_types()) {
    create->menu()->addAction(toQt(solver->title()), this, [this, solver] { emit newCaseChosen(solver); });
  }

  QBoxLayout* header = row(nullptr, 0, 10);
  header->addWidget(emblem);
  header->addLayout(name, 1);
  for (QPushButton* each : {open, openData, openResult, create}) header->addWidget(each);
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
  showUnsaved();
  showRecent();
}

void StartPage::showUnsaved() {
  clear(unsaved_);
  const std::vector<UnsavedCase> found = unsavedCases();
  for (const UnsavedCase& unsaved : found) unsaved_->layout()->addWidget(makeOffer(unsaved));
  unsaved_->setVisible(!found.empty());
}

QWidget* StartPage::makeOffer(const UnsavedCase& unsaved) {
  const QString name = toQt(unsaved.file.filename());
  auto* restore = new QPushButton("Recover");
  auto* discard = new QPushButton("Discard");
  restore->setObjectName("recover " + toQt(unsaved.file));
  discard->setObjectName("discard " + toQt(unsaved.file));
  connect(restore, &QPushButton::clicked, this, [this, unsaved] { emit recoveryChosen(unsaved); });
  const auto forget = [this, unsaved] {
    discardUnsaved(unsaved);
    showUnsaved();
  };
  connect(discard, &QPushButton::clicked, this, [this, name, forget] {
    ask(this, "Discard the unsaved changes to " + name + " for good?", {{"Discard", forget}});
  });

  QBoxLayout* text = column(nullptr, 0, 2);
  text->addWidget(paragraph("Fieldscope ended before the changes to " + name + " were saved", "heading"));
  text->addWidget(
      paragraph(unsaved.time.toString("d MMMM yyyy, hh:mm") + ", in " + toQt(unsaved.file.parent_path()), "muted"));
  auto* offer = new QFrame;
  setRole(offer, "notice");
  QBoxLayout* layout = row(offer, 12, 10);
  layout->addLayout(text, 1);
  layout->addWidget(restore);
  layout->addWidget(discard);
  return offer;
}

void StartPage::showRecent() {
  constexpr int columns = 2;
  clear(recent_);
  const QStringList files = recentFiles();
  recent_->setVisible(!files.empty());
  auto* grid = static_cast<QGridLayout*>(recent_->layout());
  grid->addWidget(plainLabel("Recent", "heading"), 0, 0);
  for (int place = columns; const QString& file : files) {
    const QString name = QFileInfo(file).fileName() + "   in ";
    const int room = pageWidth / columns - 2 * gap - fontMetrics().horizontalAdvance(name);
    QPushButton* entry =
        button("file", plainTitle(name + fontMetrics().elidedText(QFileInfo(file).path(), Qt::ElideLeft, room)));
    entry->setObjectName(file);
    entry->setToolTip(plainTip(file));
    entry->setFixedWidth(pageWidth / columns);
    setRole(entry, "link");
    connect(entry, &QPushButton::clicked, this, [this, file] { emit recentChosen(file); });
    grid->addWidget(entry, place / columns, place % columns, Qt::AlignLeft);
    ++place;
  }
}

}  // namespace fieldscope::ui
