#include "ui/export/figure.h"

#include <QBuffer>
#include <QImageWriter>
#include <QPageSize>
#include <QPainter>
#include <QPdfWriter>
#include <QSvgGenerator>
#include <algorithm>

#include "engine/base/errors.h"
#include "engine/base/text.h"
#include "engine/io/extension.h"
#include "engine/io/files.h"
#include "engine/run/version.h"
#include "ui/common/strings.h"

namespace fieldscope::ui {
namespace {

constexpr double layoutSide = 900;  // the longer one
constexpr int layoutDpi = 96;
constexpr double fontPoints = 10;
constexpr qint64 mostPixels = 100'000'000;

QString creator() { return "Fieldscope " + toQt(version()); }

/// The device has `layoutDpi`, and `scale` of its units along one of the layout's.
void paintOn(QPaintDevice& device, double scale, const Figure& figure) {
  QPainter painter(&device);
  painter.setRenderHints(QPainter::Antialiasing | QPainter::LosslessImageRendering);
  painter.scale(scale, scale);
  QFont font;
  font.setPointSizeF(fontPoints);
  font.setHintingPreference(QFont::PreferNoHinting);  // which would fit letters to the layout's pixels
  font.setStyleStrategy(QFont::NoSubpixelAntialias);
  painter.setFont(font);
  figure(painter);
}

void setDpi(QImage& image, int dpi) {
  image.setDotsPerMeterX(qRound(dpi / 0.0254));
  image.setDotsPerMeterY(qRound(dpi / 0.0254));
}

void writePdf(QIODevice& file, const Figure& figure, const FigureOptions& options) {
  QPdfWriter pdf(&file);
  pdf.setCreator(creator());
  pdf.setResolution(layoutDpi);
  const QSizeF points = (QSizeF(options.size) * 72 / options.dpi).toSize();  // Qt rounds a page to whole points
  pdf.setPageLayout({QPageSize(points, QPageSize::Point, {}, QPageSize::ExactMatch), QPageLayout::Portrait, {}});
  const double fit = std::max(points.width() / options.layout().width(), points.height() / options.layout().height());
  paintOn(pdf, fit * layoutDpi / 72, figure);
}

void writeSvg(QIODevice& file, const Figure& figure, const FigureOptions& options) {
  QSvgGenerator svg(QSvgGenerator::SvgVersion::Svg11);
  svg.setOutputDevice(&file);
  svg.setTitle("Figure");
  svg.setDescription("Made by " + creator());
  svg.setResolution(layoutDpi);
  svg.setSize(options.size * (1.0 * layoutDpi / options.dpi));
  svg.setViewBox(QRectF({}, options.layout()));
  paintOn(svg, 1, figure);
}

void writeImage(QIODevice& file, const QImage& image, bool tiff) {
  QImageWriter writer(&file, tiff ? "tiff" : "png");
  if (tiff) writer.setCompression(1);  // LZW
  if (!writer.write(image)) throw RunError("the figure could not be encoded: " + writer.errorString().toStdString());
}

}  // namespace

double FigureOptions::pixelRatio() const { return std::max(size.width(), size.height()) * textScale / layoutSide; }

double FigureOptions::pointsOnPaper() const { return fontPoints * layoutDpi * pixelRatio() / dpi; }

std::vector<std::string> figureExtensions() { return {"png", "tif", "tiff", "pdf", "svg"}; }

void checkFigure(const std::filesystem::path& file, const FigureOptions& options) {
  if (!std::ranges::contains(figureExtensions(), extension_of(file)))
    throw InputError(file.string() + ": a figure's name ends in ." + joined(figureExtensions(), ", ."));
  const auto [width, height] = options.size;
  if (std::min(width, height) < FigureOptions::shortestSide || std::max(width, height) > FigureOptions::longestSide ||
      qint64{width} * height > mostPixels)
    throw InputError("a figure has 64 to 16,000 pixels a side, and at most 100 million in all");
}

QImage toImage(const Figure& figure, const FigureOptions& options) {
  QImage image(options.size, QImage::Format_RGB32);
  if (image.isNull()) throw RunError("there is too little memory for a figure of that size");
  image.fill(options.theme->background);
  setDpi(image, layoutDpi);
  paintOn(image, options.pixelRatio(), figure);
  setDpi(image, options.dpi);
  image.setText("Software", creator());
  return image;
}

void writeFigure(const std::filesystem::path& file, const Figure& figure, const FigureOptions& options) {
  QBuffer bytes;
  bytes.open(QIODevice::ReadWrite);
  if (const std::string format = extension_of(file); format == "pdf") {
    writePdf(bytes, figure, options);
  } else if (format == "svg") {
    writeSvg(bytes, figure, options);
  } else {
    writeImage(bytes, toImage(figure, options), format != "png");
  }
  write_file(file, std::string_view(bytes.data()));
}

FileWriter figureWriter(const FigureMaker& make, const FigureOptions& options) {
  return [make, options](const std::filesystem::path& file) {
    checkFigure(file, options);
    writeFigure(file, make(options), options);
  };
}

}  // namespace fieldscope::ui
