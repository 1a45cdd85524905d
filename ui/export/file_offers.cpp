#include "ui/export/file_offers.h"

#include <QRegularExpression>

#include "ui/common/dialogs.h"
#include "ui/common/strings.h"
#include "ui/export/figure_dialog.h"
#include "ui/plots/chart.h"

namespace fieldscope::ui {

FileOffers::FileOffers(QWidget* owner, std::function<Case()> content)
    : QObject(owner), owner_(owner), content_(std::move(content)) {}

void FileOffers::exportChart(const QString& title, const Chart& chart) {
  offerFigure("Export " + title, title, chart.figure(), chartOptions_);
}

void FileOffers::exportTable(const QString& title, const Chart& chart) {
  if (chart.isEmpty()) {
    emit failed({title + " has no values to export.", true});
  } else {
    offerFile("Export " + title, title, {"csv"}, textWriter(chart.csv()));
  }
}

FigureDialog& FileOffers::offerFigure(const QString& title, const QString& name, const FigureMaker& make,
                                      FigureOptions& options) {
  auto* dialog = new FigureDialog(owner_, title, make, options);
  connect(dialog, &QDialog::accepted, this, [=, this, &options] {
    options = dialog->options();
    offerFile(title, name, {dialog->extension()}, figureWriter(make, options));
  });
  dialog->open();
  return *dialog;
}

void FileOffers::offerFile(const QString& title, const QString& name, const std::vector<std::string>& extensions,
                           const FileWriter& write) {
  const auto save = [this, write](const std::filesystem::path& file) {
    emit announced("Exporting " + toQt(file) + "…");
    writeInBackground(
        this, sparingInputs(content_(), write), file, [this, file] { emit announced("Exported " + toQt(file)); },
        [this](const Failure& failure) { emit failed(failure); });
  };
  chooseNewFile(owner_, title, suggestedFile(name, extensions.front()), save, extensions);
}

std::filesystem::path FileOffers::suggestedFile(const QString& name, const std::string& extension) const {
  std::filesystem::path file = content_().file();
  file.replace_extension();
  if (!name.isEmpty()) file += '-' + name.toLower().replace(QRegularExpression("\\W+"), "-").toStdString();
  return file += '.' + extension;
}

}  // namespace fieldscope::ui
