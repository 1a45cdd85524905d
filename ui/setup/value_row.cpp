#include "ui/setup/value_row.h"

#include <QAction>
#include <QBoxLayout>
#include <QCheckBox>
#include <QComboBox>
#include <QKeyEvent>
#include <QLabel>
#include <QLineEdit>
#include <QToolButton>
#include <utility>

#include "engine/base/text.h"
#include "ui/common/dialogs.h"
#include "ui/common/strings.h"
#include "ui/common/widgets.h"
#include "ui/setup/document.h"

namespace fieldscope::ui {
namespace {

constexpr int entryWidth = 168;

/// Each keystroke is an edit of the case, so undo and redo are left to the case.
class ValueEdit : public QLineEdit {
 public:
  bool event(QEvent* event) override {
    const auto* key = event->type() == QEvent::ShortcutOverride ? static_cast<QKeyEvent*>(event) : nullptr;
    if (key && (key->matches(QKeySequence::Undo) || key->matches(QKeySequence::Redo))) return false;
    return QLineEdit::event(event);
  }
};

QString formatHint(ParameterKind kind) {
  switch (kind) {
    case ParameterKind::point: return "x, y";
    case ParameterKind::numbers: return "Numbers, with commas";
    case ParameterKind::files: return "A file, a pattern such as */*.tif, or a list";
    case ParameterKind::line: return "[[x, y], …] or a file";
    case ParameterKind::shape: return "[[x, y], …] or { centre = [x, y], radius = r }";
    case ParameterKind::formula: return "A number, or a formula of x and y";
    case ParameterKind::series: return "A number, [[time, value], …] or a file";
    default: return {};
  }
}

QString placeholderOf(const Parameter& parameter) {
  if (!parameter.default_value.is_null()) return toQt(parameter.format(parameter.default_value));
  if (!parameter.unset.empty()) return toQt(parameter.unset);
  const QString hint = formatHint(parameter.kind);
  return hint.isEmpty() && parameter.required ? "required" : hint;
}

/// Relative if the file lies in or below the case's folder, so that the two can be moved together.
std::string pathFrom(const Case& content, const std::filesystem::path& file) {
  const std::filesystem::path relative = file.lexically_proximate(content.file().parent_path());
  return (*relative.begin() == ".." ? file : relative).string();
}

}  // namespace

ValueRow::ValueRow(Document& document, const Parameter& parameter, std::string path)
    : FormNode(document, parameter, std::move(path)), editor_(makeEditor()), note_(plainLabel({}, "muted")) {
  const QString title = toQt(parameter.label);
  editor_->setObjectName(toQt(this->path()));
  editor_->setAccessibleName(title);
  editor_->setAccessibleDescription(toQt(parameter.help));
  setToolTip(plainTip(toQt(parameter.help)));

  auto* entry = new QWidget;
  row(entry, 0, 6)->addWidget(editor_, 1);
  entry->layout()->addWidget(note_);
  note_->setObjectName("note on " + toQt(this->path()));
  showText(note_, toQt(parameter.unit));
  if (mayBeDrawn(parameter)) addDrawButton(*entry->layout());

  // Paths, shapes and series are long, and get a line of their own.
  QBoxLayout* labelled = parameter.takes_file() ? column(nullptr, 0, 3) : row(nullptr, 0, 6);
  if (parameter.kind != ParameterKind::flag) {
    labelled->addWidget(paragraph(title), 1);
    if (!parameter.takes_file()) entry->setFixedWidth(entryWidth);
  }
  labelled->addWidget(entry);
  QBoxLayout* layout = column(this, 0, 3);
  layout->addLayout(labelled);
  layout->addWidget(problemLabel());
}

void ValueRow::refresh(std::vector<Problem> problems, const FormFilter& /*filter*/) {
  showValue_();
  drawable_ = draw_ && formOf(document().content(), path());
  followSketch();
  if (parameter().kind == ParameterKind::files) countFiles();
  showProblems(problems);
  setRole(editor_, problems.empty() ? "" : "invalid");
}

QWidget* ValueRow::makeEditor() {
  switch (parameter().kind) {
    case ParameterKind::flag: return makeCheckBox();
    case ParameterKind::choice: return makeChoiceBox();
    default: return makeLineEdit();
  }
}

QWidget* ValueRow::makeCheckBox() {
  auto* box = new QCheckBox(plainTitle(toQt(parameter().label)));
  connect(box, &QCheckBox::clicked, this, [this](bool checked) { set(checked); });
  showValue_ = [this, box] { box->setChecked(document().content().get(path()) == Value(true)); };
  return box;
}

QWidget* ValueRow::makeChoiceBox() {
  QComboBox* box = steadyComboBox();
  if (parameter().default_value.is_null() && !parameter().required) box->addItem(toQt(parameter().unset), QString());
  for (const Choice& choice : parameter().choices) box->addItem(toQt(choice.label), toQt(choice.key));
  connect(box, &QComboBox::activated, this,
          [this, box] { set(parameter().parse(box->currentData().toString().toStdString())); });
  showValue_ = [this, box] {
    const QString key = toQt(parameter().format(document().content().get(path())));
    box->setPlaceholderText(key.isEmpty() ? "Choose…" : key);
    box->setCurrentIndex(box->findData(key));
  };
  return box;
}

QWidget* ValueRow::makeLineEdit() {
  auto* edit = new ValueEdit;
  edit->setMaxLength(10'000'000);  // a long polygon must not be cut short
  edit->setPlaceholderText(placeholderOf(parameter()));
  connect(edit, &QLineEdit::textEdited, this, [this](const QString& text) {
    document().edit([&](Case& content) { content.set(path(), parameter().parse(text.toStdString())); }, path());
  });
  if (parameter().takes_file()) {
    QAction* action = addCommand(this,
                                 {"open", "browse for " + toQt(path()),
                                  parameter().kind == ParameterKind::files ? "Choose files" : "Choose a file"},
                                 [this] { browse(); });
    edit->addAction(action, QLineEdit::TrailingPosition);
  }
  showValue_ = [this, edit] {
    const Value& given = document().content().given(path());
    if (parameter().parse(edit->text().toStdString()) == given) return;  // the user's spelling stays
    edit->setText(toQt(parameter().format(given)));
    if (!names_file(parameter(), given)) edit->setCursorPosition(0);  // of a path, the end says most
  };
  return edit;
}

void ValueRow::addDrawButton(QLayout& entry) {
  const bool point = !parameter().takes_file();
  QToolButton* button = iconButton(point ? "aim" : "draw", point ? "Pick it in the view" : "Draw it in the view");
  button->setObjectName("draw " + toQt(path()));
  button->setCheckable(true);
  entry.addWidget(button);
  Sketch& sketch = document().sketch();
  connect(&sketch, &Sketch::changed, button, [this] { followSketch(); });
  connect(button, &QToolButton::clicked, this,
          [this, &sketch](bool on) { on ? sketch.begin(path()) : sketch.cancel(); });
  draw_ = button;
}

void ValueRow::followSketch() {
  if (!draw_) return;
  draw_->setVisible(drawable_ && document().sketch().possible());
  draw_->setChecked(document().sketch().isFor(path()));
}

// A faulty pattern is explained below the row.
std::vector<std::filesystem::path> ValueRow::files() const try {
  return document().content().files(parameter(), document().content().given(path()));
} catch (const InputError&) {
  return {};
}

void ValueRow::countFiles() {
  const std::size_t count = files().size();
  showText(note_, count == 0 ? "" : toQt(format_count(count)) + (count == 1 ? " file" : " files"));
}

void ValueRow::browse() {
  const std::vector current = files();
  const std::filesystem::path start = current.empty() ? document().content().file() : current.front();
  const auto adopt = [this](const std::vector<std::filesystem::path>& chosen) {
    Value::List names;
    for (const std::filesystem::path& file : chosen) names.emplace_back(pathFrom(document().content(), file));
    set(names.size() == 1 ? names.front() : Value(names));
  };
  chooseFiles(this, toQt(parameter().label), start.parent_path(), parameter().extensions,
              parameter().kind == ParameterKind::files ? HowMany::several : HowMany::one, adopt);
}

void ValueRow::set(const Value& value) {
  document().edit([&](Case& content) { content.set(path(), value); });
}

}  // namespace fieldscope::ui
