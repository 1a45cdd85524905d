#include "ui/setup/sections.h"

#include <QBoxLayout>
#include <QLabel>
#include <QPushButton>
#include <QToolButton>
#include <algorithm>
#include <utility>

#include "engine/case/path.h"
#include "ui/common/strings.h"
#include "ui/common/widgets.h"
#include "ui/setup/document.h"
#include "ui/setup/value_row.h"

namespace fieldscope::ui {
namespace {

constexpr std::size_t shortList = 2;  // the records of a longer one start folded

FormNode* makeNode(Document& document, const Parameter& parameter, const std::string& parent) {
  const std::string path = member_path(parent, parameter.key);
  switch (parameter.kind) {
    case ParameterKind::group: return new GroupSection(document, parameter, path);
    case ParameterKind::list: return new ListSection(document, parameter, path);
    default: return new ValueRow(document, parameter, path);
  }
}

bool isAdvanced(const Parameter& parameter) {
  return parameter.advanced ||
         (parameter.kind == ParameterKind::group && std::ranges::all_of(parameter.children, isAdvanced));
}

bool departsFromDefault(const Parameter& parameter, const Value& given) {
  if (parameter.kind != ParameterKind::group) return !given.is_null() && given != parameter.default_value;
  return std::ranges::any_of(parameter.children,
                             [&](const Parameter& child) { return departsFromDefault(child, given[child.key]); });
}

/// "Spacing: only when Kind is Generated."
QString conditionOf(const Parameter& group, const Parameter& member) {
  const Parameter& chooser = *group.child(member.when.key);
  QStringList labels;
  for (const Choice& choice : chooser.choices) {
    if (std::ranges::contains(member.when.values, choice.key)) labels << "“" + toQt(choice.label) + "”";
  }
  return toQt(member.label + ": only when " + chooser.label + " is ") + labels.join(" or ") + '.';
}

}  // namespace

Section::Section(Document& document, const Parameter& parameter, std::string path)
    : FormNode(document, parameter, std::move(path)),
      fold_(new QPushButton),
      heading_(row(nullptr, 0, 0)),
      body_(new QWidget) {
  const bool whole = this->path().empty();
  const bool outermost = this->path().find_first_of(".[") == std::string::npos;
  setRole(fold_, outermost ? "section" : "subsection");
  fold_->setObjectName("fold " + toQt(this->path()));
  fold_->setToolTip(plainTip(toQt(parameter.help)));
  fold_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
  heading_->addWidget(fold_, 1);
  column(body_, 0, 6)->setContentsMargins(whole ? 0 : 8, 0, 0, whole ? 0 : 4);

  QBoxLayout* layout = column(this, 0, 2);
  layout->addLayout(heading_);
  layout->addWidget(problemLabel());
  layout->addWidget(body_);
  setAttribute(Qt::WA_StyledBackground);
  fold_->setHidden(whole);
  setTitle(toQt(parameter.label));
  setFolded(false);
  connect(fold_, &QPushButton::clicked, this, [this] {
    setFolded(!body_->isHidden());
    if (!folded_) refresh(problems_, filter_);
  });
}

void Section::setTitle(const QString& title) { fold_->setText(plainTitle(title)); }

void Section::setFolded(bool folded) {
  folded_ = folded;
  showFolded(folded);
}

void Section::showFolded(bool folded) {
  body_->setHidden(folded);
  fold_->setIcon(iconNamed(folded ? "chevron-right" : "chevron-down"));
}

void Section::addButton(const QString& icon, const QString& tip, const QString& name,
                        const std::function<void()>& perform) {
  QToolButton* button = iconButton(icon, tip);
  button->setObjectName(name);
  heading_->addWidget(button);
  connect(button, &QToolButton::clicked, this, perform);
}

QBoxLayout* Section::body() const { return static_cast<QBoxLayout*>(body_->layout()); }

void Section::refresh(std::vector<Problem> problems, const FormFilter& filter) {
  if (problems.size() > problems_.size() || liesIn(filter.wanted, path())) setFolded(false);
  // A search unfolds only for as long as it lasts.
  if (filter.searching != filter_.searching) showFolded(folded_ && !(filter.searching && opensForSearch_));
  if (path().ends_with(']')) setRole(this, liesIn(filter.selected, path()) ? "selected" : "");
  problems_ = problems;
  filter_ = filter;
  filter_.wanted.clear();
  if (!body_->isHidden()) refreshBody(problems, filter);
  showProblems(problems);
}

void GroupSection::refreshBody(std::vector<Problem>& problems, const FormFilter& filter) {
  if (members_.empty()) {
    for (const Parameter& member : parameter().children) {
      body()->addWidget(members_.emplace_back(makeNode(document(), member, path())));
    }
    body()->addWidget(absent_ = paragraph({}, "muted"));
    absent_->setObjectName("absent from " + toQt(path()));
  }
  QStringList conditions;
  const Case& content = document().content();
  for (FormNode* member : members_) {
    const bool found = filter.finds(member->parameter());
    if (!content.applies(member->path())) {
      if (filter.searching && found) conditions << conditionOf(parameter(), member->parameter());
      member->hide();
      continue;
    }
    std::vector<Problem> own = takeProblems(problems, member->path());
    if (!own.empty() || departsFromDefault(member->parameter(), content.given(member->path())) ||
        liesIn(filter.wanted, member->path()))
      revealed_.insert(member);
    const bool usual = filter.advanced || !isAdvanced(member->parameter()) || revealed_.contains(member);
    const bool shown = filter.searching ? found : usual;
    if (shown) member->refresh(std::move(own), filter.inside(member->parameter()));
    member->setVisible(shown);
  }
  if (!filter.finds(parameter())) conditions << "No parameter has these words in its name or its help.";
  showText(absent_, conditions.join('\n'));
}

ListSection::ListSection(Document& document, const Parameter& parameter, std::string path)
    : Section(document, parameter, std::move(path)) {
  addButton("plus", "Add " + toQt(parameter.item), "add to " + toQt(this->path()), [this] { appendRecord(); });
  setFolded(records().size() > 4 * shortList);
}

const Value::List& ListSection::records() const {
  static const Value::List none;
  const Value& given = document().content().given(path());
  return given.is_list() ? given.list() : none;
}

void ListSection::appendRecord() {
  setFolded(false);
  document().edit([this](Case& content) { content.append(path()); });
}

void ListSection::refresh(std::vector<Problem> problems, const FormFilter& filter) {
  setTitle(toQt(parameter().label) + QString(" (%1)").arg(records().size()));
  Section::refresh(std::move(problems), filter);
}

void ListSection::addRecordSection() {
  const std::size_t index = sections_.size();
  auto* section = new GroupSection(document(), parameter(), record_path(path(), index));
  section->addButton("remove", "Remove this " + toQt(parameter().item), "remove " + toQt(section->path()),
                     [this, index] { document().edit([&](Case& content) { content.remove(path(), index); }); });
  section->setFolded(records().size() > shortList);
  section->setOpensForSearch(index < 4 * shortList);
  body()->addWidget(sections_.emplace_back(section));
}

// A section stands for a place in the list: when a record is removed, the later ones move up through the sections.
void ListSection::refreshBody(std::vector<Problem>& problems, const FormFilter& filter) {
  const bool oneAdded = sections_.size() + 1 == records().size();
  while (sections_.size() < records().size()) addRecordSection();
  if (oneAdded) sections_.back()->setFolded(false);
  while (sections_.size() > records().size()) {
    sections_.back()->hide();
    sections_.back()->deleteLater();  // its own button may be what is being handled
    sections_.pop_back();
  }
  for (GroupSection* section : sections_) {
    section->setTitle(toQt(nameOf(document().content(), section->path())));
    section->refresh(takeProblems(problems, section->path()), filter);
  }
}

}  // namespace fieldscope::ui
