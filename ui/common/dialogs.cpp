#include "ui/common/dialogs.h"

#include <QFileDialog>
#include <QMessageBox>
#include <QPushButton>

#include "engine/base/text.h"
#include "ui/common/strings.h"

namespace fieldscope::ui {
namespace {

QFileDialog* fileDialog(QWidget* parent, const QString& title, const std::filesystem::path& folder,
                        const PathsHandler& chosen) {
  auto* dialog = new QFileDialog(parent->window(), title, toQt(folder));
  dialog->setAttribute(Qt::WA_DeleteOnClose);
  QObject::connect(dialog, &QFileDialog::filesSelected, parent, [chosen](const QStringList& names) {
    std::vector<std::filesystem::path> files;
    for (const QString& name : names) files.push_back(toPath(name));
    if (!files.empty()) chosen(files);
  });
  return dialog;
}

PathsHandler onlyOne(const PathHandler& chosen) {
  return [chosen](const std::vector<std::filesystem::path>& files) { chosen(files.front()); };
}

}  // namespace

void chooseFiles(QWidget* parent, const QString& title, const std::filesystem::path& folder,
                 const std::vector<std::string>& extensions, HowMany howMany, const PathsHandler& chosen) {
  QFileDialog* dialog = fileDialog(parent, title, folder, chosen);
  dialog->setFileMode(howMany == HowMany::one ? QFileDialog::ExistingFile : QFileDialog::ExistingFiles);
  if (!extensions.empty()) {
    dialog->setOption(QFileDialog::HideNameFilterDetails);
    dialog->setNameFilters({"Supported files (*." + toQt(joined(extensions, " *.")) + ")", "All files (*)"});
  }
  dialog->open();
}

void chooseFolder(QWidget* parent, const QString& title, const std::filesystem::path& folder,
                  const PathHandler& chosen) {
  QFileDialog* dialog = fileDialog(parent, title, folder, onlyOne(chosen));
  dialog->setFileMode(QFileDialog::Directory);
  dialog->setOption(QFileDialog::ShowDirsOnly);
  dialog->open();
}

void chooseNewFile(QWidget* parent, const QString& title, const std::filesystem::path& suggestion,
                   const PathHandler& chosen, const std::vector<std::string>& extensions) {
  QFileDialog* dialog = fileDialog(parent, title, suggestion.parent_path(), onlyOne(chosen));
  dialog->setAcceptMode(QFileDialog::AcceptSave);
  dialog->setNameFilter(extensions.empty() ? "*" + toQt(suggestion.extension())
                                           : "*." + toQt(joined(extensions, ";;*.")));
  QObject::connect(dialog, &QFileDialog::filterSelected, dialog,
                   [dialog](const QString& filter) { dialog->setDefaultSuffix(filter.mid(1)); });
  dialog->setDefaultSuffix(toQt(suggestion.extension()));
  dialog->selectFile(toQt(suggestion.filename()));
  dialog->open();
}

void ask(QWidget* parent, const QString& question, const std::vector<Answer>& answers) {
  auto* box = new QMessageBox(QMessageBox::NoIcon, "Fieldscope", {}, QMessageBox::Cancel, parent->window());
  box->setAttribute(Qt::WA_DeleteOnClose);
  box->setTextFormat(Qt::PlainText);
  box->setText(question);
  for (const Answer& answer : answers) {
    QPushButton* button = box->addButton(answer.label, QMessageBox::AcceptRole);
    if (&answer == &answers.front()) box->setDefaultButton(button);
    // Queued, so that this dialog has closed before the answer opens another.
    QObject::connect(button, &QPushButton::clicked, parent, answer.action, Qt::QueuedConnection);
  }
  box->open();
}

}  // namespace fieldscope::ui
