#include "ui/setup/case_form.h"

#include <QApplication>
#include <QBoxLayout>
#include <QCheckBox>
#include <QLabel>
#include <QLineEdit>
#include <QScrollArea>
#include <QTimer>
#include <utility>

#include "engine/solvers.h"
#include "ui/common/strings.h"
#include "ui/common/widgets.h"
#include "ui/setup/document.h"
#include "ui/setup/sections.h"

namespace fieldscope::ui {

CaseForm::CaseForm(Document& document)
    : document_(document),
      root_(new GroupSection(document, document.content().schema().root, {})),
      advanced_(new QCheckBox("Advanced")),
      search_(searchField(this, "Search the parameters")),
      help_(paragraph({}, "help")) {
  advanced_->setObjectName("show advanced");
  advanced_->setToolTip("Also show the parameters that seldom need changing");
  QBoxLayout* heading = row(nullptr, 12, 8);
  heading->setContentsMargins(12, 12, 12, 4);
  heading->addWidget(plainLabel(toQt(solver_for(document.content()).title()), "heading"), 1);
  heading->addWidget(advanced_);

  auto* sheet = new QWidget;
  QBoxLayout* sheetLayout = column(sheet, 0, 0);
  sheetLayout->setContentsMargins(10, 0, 12, 12);
  sheetLayout->addWidget(root_);
  sheetLayout->addStretch();
  scroller_ = scrolling(sheet);
  help_->setAlignment(Qt::AlignTop);
  help_->hide();

  QBoxLayout* layout = column(this, 0, 0);
  layout->addLayout(heading);
  QBoxLayout* searching = row(nullptr, 0, 0);
  searching->setContentsMargins(10, 2, 12, 8);
  searching->addWidget(search_);
  layout->addLayout(searching);
  layout->addWidget(scroller_, 1);
  layout->addWidget(help_);

  connect(&document_, &Document::edited, this, [this] { setDataProblems({}); });
  connect(&document_, &Document::saved, this, [this] { refresh(); });
  connect(advanced_, &QCheckBox::toggled, this, [this] { refresh(); });
  connect(search_, &QLineEdit::textChanged, this, [this] { refresh(); });
  connect(&document_.handles(), &Handles::selectionChanged, this, &CaseForm::followSelection);
  connect(qApp, &QApplication::focusChanged, help_, [this](QWidget*, QWidget* focused) { explain(focused); });
  refresh();
}

void CaseForm::setDataProblems(std::vector<Problem> problems) {
  dataProblems_ = std::move(problems);
  refresh();
}

void CaseForm::reveal(const std::string& path) {
  if (QWidget* editor = scrollTo(path)) editor->setFocus();
}

QWidget* CaseForm::scrollTo(const std::string& path) {
  if (path.empty()) return nullptr;
  search_->clear();
  refresh(path);
  auto* editor = root_->findChild<QWidget*>(toQt(path));
  if (!editor) editor = root_->findChild<QWidget*>("fold " + toQt(path));
  // What has just been unfolded gets its place over several turns of the event loop.
  if (editor) QTimer::singleShot(50, editor, [this, editor] { scroller_->ensureWidgetVisible(editor, 0, 110); });
  return editor;
}

void CaseForm::followSelection() {
  const Feature* selected = document_.handles().selected();
  const QWidget* focused = QApplication::focusWidget();
  if (selected && !(focused && focused->objectName() == toQt(selected->path))) {
    scrollTo(selected->path);
  } else {
    refresh();
  }
}

void CaseForm::refresh(const std::string& wanted) {
  std::vector<Problem> problems = document_.problems();
  problems.insert(problems.end(), dataProblems_.begin(), dataProblems_.end());
  const Feature* selected = document_.handles().selected();
  FormFilter filter{.advanced = advanced_->isChecked(), .wanted = wanted, .selected = selected ? selected->path : ""};
  filter.search(search_->text());
  root_->refresh(std::move(problems), filter);
}

void CaseForm::explain(const QWidget* focused) {
  if (!focused || focused->accessibleDescription().isEmpty() || !isAncestorOf(focused)) return;
  // Queued, as the focus also moves while the form is being refreshed.
  QTimer::singleShot(0, focused, [this, focused] {
    if (focused->hasFocus() && document_.handles().shown())
      document_.handles().select(focused->objectName().toStdString());
  });
  showText(help_, focused->accessibleName() + ": " + focused->accessibleDescription());
}

}  // namespace fieldscope::ui
