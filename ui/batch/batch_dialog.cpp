#include "ui/batch/batch_dialog.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QCompleter>
#include <QDialogButtonBox>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>
#include <QSpinBox>
#include <QToolButton>

#include "engine/solvers.h"
#include "ui/common/background.h"
#include "ui/common/dialogs.h"
#include "ui/common/strings.h"
#include "ui/common/widgets.h"

namespace fieldscope::ui {

BatchDialog::BatchDialog(QWidget* parent, Case content)
    : QDialog(parent->window()),
      content_(std::move(content)),
      sweeps_(column(nullptr, 0, 6)),
      parts_(new QWidget),
      perJob_(new QSpinBox),
      folder_(new QLineEdit(toQt(default_batch_folder(content_)))),
      verdict_(paragraph({})),
      start_(new QPushButton("Start")) {
  setWindowTitle("Run as a batch");
  setAttribute(Qt::WA_DeleteOnClose);
  content_.for_each([this](const std::string& key, const Parameter&, const Value&) { keys_ << toQt(key); });
  verdict_->setObjectName("batch verdict");
  verdict_->setAlignment(Qt::AlignTop);
  start_->setObjectName("Start the batch");
  start_->setDefault(true);
  perJob_->setObjectName("pairs in a job");
  perJob_->setRange(0, 1'000'000);
  perJob_->setSpecialValueText("Automatic");
  perJob_->setMinimumHeight(fontMetrics().height() + 11);
  QBoxLayout* partsRow = row(parts_, 0, 8);
  partsRow->addWidget(plainLabel("Or divide the series, with this many pairs in a job"));
  partsRow->addWidget(perJob_);
  partsRow->addStretch();
  parts_->hide();
  auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
  buttons->button(QDialogButtonBox::Cancel)->setIcon({});
  buttons->addButton(start_, QDialogButtonBox::AcceptRole);

  QBoxLayout* layout = column(this, 14, 10);
  layout->addWidget(plainLabel("Sweep", "heading"));
  layout->addWidget(paragraph("The case runs once for each combination of these values.", "muted"));
  layout->addLayout(sweeps_);
  layout->addWidget(parts_);
  layout->addWidget(makeFolderRow());
  layout->addWidget(verdict_, 1);
  layout->addWidget(buttons);
  resize(640, 300);

  connect(buttons, &QDialogButtonBox::accepted, this, &BatchDialog::create);
  connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
  connect(perJob_, &QSpinBox::valueChanged, this, &BatchDialog::check);
  addSweepRow();
  rows_.front().key->setFocus();
  check();
  const auto count = [series = content_] {
    return series.problems().empty() ? solver_for(series).count_items(series) : 1;
  };
  const auto counted = [this](std::size_t items) {
    items_ = items;
    parts_->setVisible(items > 1);
    check();
  };
  inBackground(this, count, counted, [this](const Failure& failure) { say(failure.message, "problem"); });
}

QWidget* BatchDialog::makeFolderRow() {
  folder_->setObjectName("batch folder");
  connect(folder_, &QLineEdit::textChanged, this, &BatchDialog::check);
  QToolButton* browse = iconButton("open", "Choose an empty folder");
  connect(browse, &QToolButton::clicked, this, [this] {
    chooseFolder(this, "The batch's folder", content_.file().parent_path(),
                 [this](const std::filesystem::path& folder) { folder_->setText(toQt(folder)); });
  });
  auto* line = new QWidget;
  QBoxLayout* layout = row(line, 0, 8);
  layout->addWidget(plainLabel("Folder"));
  layout->addWidget(folder_, 1);
  layout->addWidget(browse);
  return line;
}

/// There is always an empty row to fill.
void BatchDialog::addSweepRow() {
  const SweepRow added{steadyComboBox(), new QLineEdit};
  rows_.push_back(added);
  added.key->setObjectName(QString("swept key %1").arg(rows_.size()));
  added.key->setEditable(true);
  added.key->setInsertPolicy(QComboBox::NoInsert);
  added.key->addItems(keys_);
  added.key->setCurrentIndex(-1);
  added.key->lineEdit()->setPlaceholderText(rows_.size() == 1 ? "Parameter" : "Another parameter");
  added.key->completer()->setFilterMode(Qt::MatchContains);
  added.key->completer()->setCompletionMode(QCompleter::PopupCompletion);
  added.values->setObjectName(QString("swept values %1").arg(rows_.size()));
  added.values->setPlaceholderText("Values, as 1, 2, 5 or from:to:step");
  QBoxLayout* layout = row(nullptr, 0, 8);
  layout->addWidget(added.key, 1);
  layout->addWidget(added.values, 1);
  sweeps_->addLayout(layout);
  if (rows_.size() > 1) setTabOrder({rows_[rows_.size() - 2].values, added.key, added.values});
  connect(added.values, &QLineEdit::textChanged, this, &BatchDialog::check);
  connect(added.key, &QComboBox::currentTextChanged, this, [this] {
    if (!rows_.back().key->currentText().isEmpty()) addSweepRow();
    check();
  });
}

BatchPlan BatchDialog::plan() const {
  BatchPlan typed;
  for (const SweepRow& sweep : rows_) {
    const std::string key = sweep.key->currentText().trimmed().toStdString();
    const std::string values = sweep.values->text().trimmed().toStdString();
    if (key.empty() && !values.empty()) throw InputError("Choose a parameter for " + values);
    if (!key.empty()) typed.sweeps.push_back(parse_sweep(content_, key, values, content_.file().parent_path()));
  }
  if (typed.sweeps.empty() && perJob_->value() > 0) typed.items_per_job = perJob_->value();
  return typed;
}

void BatchDialog::check() {
  start_->setEnabled(false);
  try {
    const BatchPlan typed = plan();
    parts_->setEnabled(typed.sweeps.empty());
    if (folder_->text().trimmed().isEmpty()) throw InputError("Choose a folder.");
    if (typed.sweeps.empty() && items_ < 2) {
      say("Choose a parameter and its values.", "muted");
      return;
    }
    const std::size_t jobs =
        typed.sweeps.empty() ? typed.parts_of(items_).size() : combinations_of(typed.sweeps).size();
    const QString count = jobs == 1 ? "1 job" : QString("%1 jobs").arg(jobs);
    say(typed.sweeps.empty() ? QString("%1 pairs in %2, which are then merged.").arg(items_).arg(count) : count + '.',
        {});
    start_->setEnabled(true);
  } catch (const InputError& error) {
    say(error.what(), "problem");
  }
}

void BatchDialog::create() {
  start_->setEnabled(false);
  say("Checking the jobs…", "muted");
  const std::filesystem::path folder = content_.file().parent_path() / toPath(folder_->text().trimmed());
  const auto done = [this](const std::filesystem::path& made) {
    accept();
    emit created(made);
  };
  inBackground(
      this, [content = content_, typed = plan(), folder] { return Batch::create(content, typed, folder).folder(); },
      done, [this](const Failure& failure) { say(failure.message, "problem"); });
}

void BatchDialog::say(const QString& text, const QString& role) {
  verdict_->setText(text);
  setRole(verdict_, role);
}

}  // namespace fieldscope::ui
