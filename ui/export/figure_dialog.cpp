#include "ui/export/figure_dialog.h"

#include <QBoxLayout>
#include <QCheckBox>
#include <QComboBox>
#include <QDialogButtonBox>
#include <QFormLayout>
#include <QLabel>
#include <QPushButton>
#include <QSpinBox>
#include <utility>

#include "engine/base/errors.h"
#include "ui/common/strings.h"
#include "ui/common/widgets.h"

namespace fieldscope::ui {
namespace {

constexpr QSize previewSize(660, 440);

}  // namespace

FigureDialog::FigureDialog(QWidget* parent, const QString& title, FigureMaker make, const FigureOptions& first)
    : QDialog(parent),
      make_(std::move(make)),
      preview_(paragraph("Drawing…", "muted")),
      onPaper_(paragraph({}, "muted")),
      width_(numberBox("width", FigureOptions::shortestSide, FigureOptions::longestSide, first.size.width(), " px")),
      height_(numberBox("height", FigureOptions::shortestSide, FigureOptions::longestSide, first.size.height(), " px")),
      dpi_(numberBox("resolution", 50, 2400, first.dpi, " dpi")),
      text_(numberBox("text", 50, 250, qRound(100 * first.textScale), " %")),
      theme_(new QComboBox),
      format_(new QComboBox),
      fit_(new QCheckBox("Fit the whole scene")),
      save_(new QPushButton("Save…")) {
  setWindowTitle(title);
  setAttribute(Qt::WA_DeleteOnClose);
  preview_->setObjectName("figure preview");
  preview_->setFixedSize(previewSize + QSize(12, 12));
  preview_->setAlignment(Qt::AlignCenter);
  preview_->setStyleSheet("background: rgba(128, 128, 128, 60)");
  onPaper_->setObjectName("figure on paper");
  theme_->setObjectName("figure theme");
  theme_->addItems({"Print", "Dark"});
  theme_->setCurrentIndex(first.theme == &printTheme ? 0 : 1);
  format_->setObjectName("figure format");
  for (const auto& [name, ending] : {std::pair{"PNG", "png"}, {"TIFF", "tif"}, {"PDF", "pdf"}, {"SVG", "svg"}})
    format_->addItem(name, ending);
  format_->setToolTip("PDF and SVG keep text, lines and plots as vectors");
  fit_->setObjectName("figure fit");
  fit_->setToolTip("Leave the view's pan and zoom out of the figure");
  fit_->setChecked(first.fit);
  fit_->hide();
  save_->setObjectName("save figure");

  auto* form = new QFormLayout;
  form->addRow("Format", format_);
  form->addRow("Theme", theme_);
  form->addRow("Width", width_);
  form->addRow("Height", height_);
  form->addRow("Resolution", dpi_);
  form->addRow("Text size", text_);
  for (QSpinBox* box : {width_, height_, dpi_, text_}) box->setMinimumHeight(fontMetrics().height() + 11);
  auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
  buttons->addButton(save_, QDialogButtonBox::AcceptRole);
  save_->setDefault(true);
  QBoxLayout* side = column(nullptr, 0, 10);
  side->addLayout(form);
  side->addWidget(fit_);
  side->addWidget(onPaper_);
  side->addStretch();
  side->addWidget(buttons);
  QBoxLayout* layout = row(this, 14, 14);
  layout->setSizeConstraint(QLayout::SetFixedSize);
  layout->addWidget(preview_);
  layout->addLayout(side);

  connect(buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
  connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
  connect(theme_, &QComboBox::currentIndexChanged, this, &FigureDialog::followOptions);
  connect(fit_, &QCheckBox::toggled, this, &FigureDialog::followOptions);
  previewDue_.setSingleShot(true);
  previewDue_.callOnTimeout(this, [this] { drawing_.request(); });
  followOptions();
}

void FigureDialog::offerFit() { fit_->show(); }

void FigureDialog::offerVideo(const std::vector<std::string>& extensions) {
  format_->clear();
  for (const std::string& extension : extensions) format_->addItem(toQt(extension).toUpper(), toQt(extension));
  format_->setToolTip("Every frame keeps the colours' ranges of this one");
  findChild<QFormLayout*>()->setRowVisible(dpi_, false);
  onPaper_->hide();
}

QSpinBox* FigureDialog::numberBox(const QString& name, int least, int most, int value, const QString& unit) const {
  auto* box = new QSpinBox;
  box->setObjectName("figure " + name);
  box->setRange(least, most);
  box->setValue(value);
  box->setSuffix(unit);
  box->setSingleStep(most > 250 ? 100 : 10);
  connect(box, &QSpinBox::valueChanged, this, &FigureDialog::followOptions);
  return box;
}

FigureOptions FigureDialog::options() const {
  return {{width_->value(), height_->value()},
          theme_->currentIndex() == 0 ? &printTheme : &darkTheme,
          text_->value() / 100.0,
          dpi_->value(),
          fit_->isChecked()};
}

std::string FigureDialog::extension() const { return format_->currentData().toString().toStdString(); }

void FigureDialog::followOptions() {
  const FigureOptions chosen = options();
  try {
    checkFigure("figure.png", chosen);
    const QSize paper = chosen.size * (25.4 / chosen.dpi);
    onPaper_->setText(QString("On paper it is %1 × %2 mm, with text of %3 pt.")
                          .arg(paper.width())
                          .arg(paper.height())
                          .arg(chosen.pointsOnPaper(), 0, 'f', 1));
    save_->setEnabled(true);
  } catch (const InputError& error) {
    onPaper_->setText(QString("Too large: ") + error.what() + '.');
    save_->setEnabled(false);
  }
  previewDue_.start(120);
}

// A smaller figure of the same shape has the same layout.
void FigureDialog::drawPreview() {
  FigureOptions small = options();
  small.size = small.size.scaled(previewSize * devicePixelRatio(), Qt::KeepAspectRatio).expandedTo({1, 1});
  drawing_.start(
      [make = make_, small] { return toImage(make(small), small); },
      [this](QImage image) {
        image.setDevicePixelRatio(devicePixelRatio());
        preview_->setPixmap(QPixmap::fromImage(std::move(image)));
      },
      [this](const Failure& failure) { preview_->setText("The figure could not be drawn: " + failure.message); });
}

}  // namespace fieldscope::ui
