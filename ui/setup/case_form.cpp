#include "ui/setup/case_form.h"

#include <QApplication>
#include <QBoxLayout>
#include <QCheckBox>
#include <QLabel>
#include <QScrollArea>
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
  layout->addWidget(scroller_, 1);
  layout->addWidget(help_);

  connect(&document_, &Document::edited, this, [this] { setDataProblems({}); });
  connect(&document_, &Document::saved, this, &CaseForm::refresh);
  connect(advanced_, &QCheckBox::toggled, this, &CaseForm::refresh);
  connect(qApp, &QApplication::focusChanged, help_, [this](QWidget*, QWidget* focused) { explain(focused); });
  refresh();
}

void CaseForm::setDataProblems(std::vector<Problem> problems) {
  dataProblems_ = std::move(problems);
  refresh();
}

void CaseForm::reveal(const std::string& path) {
  auto* editor = path.empty() ? nullptr : root_->findChild<QWidget*>(toQt(path));
  if (!editor) return;
  scroller_->ensureWidgetVisible(editor);
  editor->setFocus();
}

void CaseForm::refresh() {
  std::vector<Problem> problems = document_.problems();
  problems.insert(problems.end(), dataProblems_.begin(), dataProblems_.end());
  root_->refresh(std::move(problems), advanced_->isChecked());
}

void CaseForm::explain(const QWidget* focused) {
  if (!focused || focused->accessibleDescription().isEmpty() || !isAncestorOf(focused)) return;
  showText(help_, focused->accessibleName() + ": " + focused->accessibleDescription());
}

}  // namespace fieldscope::ui
