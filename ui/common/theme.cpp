#include "ui/common/theme.h"

#include <QApplication>
#include <QIconEngine>
#include <QPainter>
#include <QResource>
#include <QSettings>
#include <QStyleHints>
#include <map>
#include <utility>

namespace fieldscope::ui {
namespace {

const QStringList themeNames{"system", "light", "dark"};

struct Shades {
  QRgb light;
  QRgb dark;
};

const std::map<QString, Shades> colours{
    {"window", {0xf6f7f9, 0x232a34}},   {"base", {0xffffff, 0x171c24}},   {"hover", {0xe8ecf1, 0x313a47}},
    {"line", {0xd9dee5, 0x39424f}},     {"faint", {0xedf0f4, 0x262e39}},  {"border", {0xc3cbd6, 0x4a5565}},
    {"text", {0x1f2937, 0xe4e9f0}},     {"muted", {0x5b6675, 0xa3aebd}},  {"hint", {0x737e8d, 0x8490a0}},
    {"disabled", {0xa3acb9, 0x626d7c}}, {"accent", {0x1769c4, 0x74b3fa}}, {"fill", {0x1769c4, 0x2b72c8}},
    {"pressed", {0x1259a8, 0x3f86dc}},  {"idle", {0xb4c4d8, 0x35465c}},   {"chosen", {0xdbe8f8, 0x28425f}},
    {"wash", {0xeaf1fa, 0x243347}},     {"error", {0xb42318, 0xff9087}},  {"alarm", {0xfdecea, 0x42252a}},
    {"warning", {0x9a5b00, 0xf2bb5c}},
};

Qt::ColorScheme systemScheme = Qt::ColorScheme::Unknown;

bool isDark() {
  const Theme theme = chosenTheme();
  return theme == Theme::system ? systemScheme == Qt::ColorScheme::Dark : theme == Theme::dark;
}

QPalette themePalette() {
  using enum QPalette::ColorRole;
  QPalette palette(themeColour("window"), themeColour("window"));
  for (const auto role : {WindowText, Text, ButtonText}) {
    palette.setColor(role, themeColour("text"));
    palette.setColor(QPalette::Disabled, role, themeColour("disabled"));
  }
  for (const auto& [role, name] : {std::pair{Base, "base"},
                                   {AlternateBase, "window"},
                                   {PlaceholderText, "muted"},
                                   {Mid, "line"},
                                   {Midlight, "faint"},
                                   {Highlight, "fill"},
                                   {Accent, "fill"},
                                   {Link, "accent"},
                                   {LinkVisited, "accent"}}) {
    palette.setColor(role, themeColour(name));
  }
  palette.setColor(HighlightedText, Qt::white);
  return palette;
}

void applyTheme() {
  QString sheet = QResource(":/style.qss").uncompressedData();
  for (const auto& [name, shades] : colours) sheet.replace('@' + name, themeColour(name).name());
  if (sheet == qApp->styleSheet()) return;
  QApplication::setPalette(themePalette());
  qApp->setStyleSheet(sheet);
}

class TintedIcon : public QIconEngine {
 public:
  TintedIcon(QIcon shape, QPalette::ColorRole role) : shape_(std::move(shape)), role_(role) {}

  QIconEngine* clone() const override { return new TintedIcon(shape_, role_); }

  QPixmap scaledPixmap(const QSize& size, QIcon::Mode mode, QIcon::State /*state*/, qreal scale) override {
    QPixmap image = shape_.pixmap(size, scale);
    if (image.isNull()) return image;
    QPainter painter(&image);
    painter.setCompositionMode(QPainter::CompositionMode_SourceIn);
    const auto group = mode == QIcon::Disabled ? QPalette::Disabled : QPalette::Active;
    painter.fillRect(image.rect(), QApplication::palette().color(group, role_));
    painter.end();
    return image;
  }

  QPixmap pixmap(const QSize& size, QIcon::Mode mode, QIcon::State state) override {
    return scaledPixmap(size, mode, state, 1);
  }

  void paint(QPainter* painter, const QRect& area, QIcon::Mode mode, QIcon::State state) override {
    painter->drawPixmap(area, scaledPixmap(area.size(), mode, state, painter->device()->devicePixelRatio()));
  }

 private:
  QIcon shape_;
  QPalette::ColorRole role_;
};

}  // namespace

Theme chosenTheme() {
  return static_cast<Theme>(std::max<qsizetype>(0, themeNames.indexOf(QSettings().value("theme").toString())));
}

void chooseTheme(Theme theme) {
  QSettings().setValue("theme", themeNames[std::to_underlying(theme)]);
  applyTheme();
}

void followTheme() {
  const auto adopt = [](Qt::ColorScheme scheme) {
    systemScheme = scheme;
    applyTheme();
  };
  // Queued, as the palette is still the system's while this signal is sent.
  QObject::connect(QApplication::styleHints(), &QStyleHints::colorSchemeChanged, qApp, adopt, Qt::QueuedConnection);
  adopt(QApplication::styleHints()->colorScheme());
}

QColor themeColour(const QString& name) { return isDark() ? colours.at(name).dark : colours.at(name).light; }

QIcon tinted(const QIcon& shape, QPalette::ColorRole role) { return QIcon(new TintedIcon(shape, role)); }

}  // namespace fieldscope::ui
