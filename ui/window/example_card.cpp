#include "ui/window/example_card.h"

#include <QBoxLayout>
#include <QLabel>
#include <QPainter>
#include <QPainterPath>
#include <QPushButton>

#include "engine/run/solver.h"
#include "ui/common/strings.h"
#include "ui/common/widgets.h"
#include "ui/viewport/annotations.h"

namespace fieldscope::ui {
namespace {

constexpr QSize thumbnailSize(exampleCardWidth - 2, 180);

QPixmap thumbnail(const QString& name) {
  const QImage render(":/examples/" + name + ".png");
  const QRect area({}, 2 * thumbnailSize);  // sharp on dense screens too
  QPixmap pixmap(area.size());
  pixmap.fill(Qt::transparent);
  QPainter painter(&pixmap);
  painter.setRenderHints(QPainter::Antialiasing | QPainter::SmoothPixmapTransform);
  QPainterPath roundedAtTop;
  roundedAtTop.addRoundedRect(area.adjusted(0, 0, 0, 40), 14, 14);
  painter.setClipPath(roundedAtTop);
  painter.fillRect(area, viewBackground);
  render.isNull() ? logo().paint(&painter, area.adjusted(0, 110, 0, -110)) : painter.drawImage(area, render);
  return pixmap;
}

/// A button that is as large as its layout needs, which QPushButton is not.
class Card : public QPushButton {
 public:
  QSize sizeHint() const override { return {exampleCardWidth, layout()->totalHeightForWidth(exampleCardWidth)}; }
  QSize minimumSizeHint() const override { return sizeHint(); }
};

}  // namespace

QAbstractButton* exampleCard(const Example& example) {
  auto* card = new Card;
  setRole(card, "card");
  card->setObjectName(toQt(example.name));
  card->setAccessibleName(toQt(example.title));
  card->setCursor(Qt::PointingHandCursor);
  card->setFixedWidth(exampleCardWidth);
  card->setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Preferred);

  auto* picture = new QLabel;
  picture->setPixmap(thumbnail(toQt(example.name)));
  picture->setScaledContents(true);
  picture->setFixedSize(thumbnailSize);
  QBoxLayout* text = column(nullptr, 14, 5);
  text->addWidget(paragraph(toQt(example.title), "heading"));
  text->addWidget(paragraph(toQt(example.description), "muted"));
  text->addStretch();
  QBoxLayout* layout = column(card, 1, 0);
  layout->addWidget(picture);
  layout->addLayout(text);
  return card;
}

}  // namespace fieldscope::ui
