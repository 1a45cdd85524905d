#include "ui/viewport/handle_pad.h"

#include <QKeyEvent>
#include <QMenu>
#include <QMouseEvent>
#include <QPainter>
#include <algorithm>
#include <utility>

#include "ui/common/strings.h"
#include "ui/setup/document.h"
#include "ui/viewport/case_place.h"
#include "ui/viewport/feature_drawing.h"
#include "ui/viewport/view.h"

namespace fieldscope::ui {
namespace {

constexpr double handleReach = 8;  // pixels
constexpr double sideReach = 5;

Point pointOf(QPointF pixel) { return {pixel.x(), pixel.y()}; }

QString hintFor(const Case& content, const Feature& feature) {
  QStringList parts{toQt(nameOf(content, feature.path)).left(30) + ": drag it"};
  if (feature.form != Feature::Form::point) parts[0] += " or a handle";
  if (feature.freeForm()) parts << "Double-click adds a corner";
  return (parts << "Del deletes").join(hintSeparator);
}

}  // namespace

HandlePad::HandlePad(Document& document, View& view, QWidget* canvas)
    : document_(document), handles_(document.handles()), view_(view), canvas_(canvas), usualCursor_(canvas->cursor()) {
  setAttribute(Qt::WA_TransparentForMouseEvents);
  canvas_->installEventFilter(this);
  connect(&handles_, &Handles::changed, this, [this] {
    drag_.reset();
    hover({});
    placeFeatures();
  });
  connect(&view_, &View::sceneChanged, this, &HandlePad::placeFeatures);
  connect(&handles_, &Handles::selectionChanged, this, qOverload<>(&QWidget::update));
}

bool HandlePad::active() const {
  const Sketch& sketch = document_.sketch();
  return handles_.shown() && sketch.possible() && !sketch.parameter() && !view_.camera().perspective();
}

void HandlePad::placeFeatures() {
  placed_ = view_.scene() ? inScene(*view_.scene(), handles_.features()) : std::vector<Feature>();
  update();
}

// Handles come before sides, and the selected feature before the others.
std::optional<HandlePad::Grip> HandlePad::gripAt(QPointF pixel) const {
  std::optional<Grip> best;
  double leastCost = std::numeric_limits<double>::infinity();
  const Feature* selected = handles_.selected();
  for (std::size_t i = 0; i < placed_.size(); ++i) {
    const bool isSelected = selected == &handles_.features()[i];
    const auto offer = [&](Grip::Part part, std::size_t index, double distance, double reach) {
      const double cost = 2 * handleReach * std::to_underlying(part) + distance - (isSelected ? 2 : 0);
      if (distance > reach || !(cost < leastCost)) return;
      leastCost = cost;
      best = {i, part, index};
    };
    const auto [outline, handles] = onScreen(view_.camera(), placed_[i]);
    for (qsizetype k = 0; k < handles.size(); ++k)
      offer(Grip::Part::handle, k, QLineF(handles[k], pixel).length(), handleReach);
    for (qsizetype k = 0; k + 1 < outline.size(); ++k)
      offer(Grip::Part::side, k, distance_to_segment(pointOf(pixel), pointOf(outline[k]), pointOf(outline[k + 1])),
            sideReach);
    if (isSelected && placed_[i].closed() && outline.containsPoint(pixel, Qt::OddEvenFill))
      offer(Grip::Part::inside, 0, 0, 0);
  }
  return best;
}

std::optional<Point> HandlePad::placeUnder(QPointF pixel) const {
  const Camera& camera = view_.camera();
  return placeInCase(*view_.scene(), camera, camera.groundUnder(pixel, 0)).transform([](const CasePlace& place) {
    return place.position;
  });
}

void HandlePad::hover(std::optional<Grip> grip) {
  if (std::exchange(hovered_, grip) == grip) return;
  const Qt::CursorShape shape = grip && grip->part == Grip::Part::handle ? Qt::PointingHandCursor : Qt::SizeAllCursor;
  if (!document_.sketch().parameter()) canvas_->setCursor(grip ? shape : usualCursor_);
  update();
}

bool HandlePad::eventFilter(QObject* /*canvas*/, QEvent* event) {
  if (!active()) {
    drag_.reset();
    hover({});
    return false;
  }
  switch (event->type()) {
    case QEvent::MouseButtonPress: return takePress(*static_cast<QMouseEvent*>(event));
    case QEvent::MouseMove: return takeMove(*static_cast<QMouseEvent*>(event));
    case QEvent::MouseButtonRelease: return takeRelease();
    case QEvent::MouseButtonDblClick: return takeDoubleClick(static_cast<QMouseEvent*>(event)->position());
    case QEvent::KeyPress: return takeKey(*static_cast<QKeyEvent*>(event));
    case QEvent::Leave: hover({}); return false;
    default: return false;
  }
}

bool HandlePad::takePress(const QMouseEvent& event) {
  if (event.button() == Qt::MiddleButton) return false;
  const std::optional<Grip> grip = gripAt(event.position());
  hover(grip);
  handles_.select(grip ? handles_.features()[grip->feature].path : "");
  if (!grip) return false;
  canvas_->setFocus();
  if (event.button() == Qt::LeftButton) drag_ = {*grip, event.position(), false, handles_.features()[grip->feature]};
  if (event.button() == Qt::RightButton) showMenu(*grip, event.position());
  return true;
}

bool HandlePad::takeMove(const QMouseEvent& event) {
  if (!drag_) {
    if (event.buttons() == Qt::NoButton) hover(gripAt(event.position()));
    return hovered_ && event.buttons().testFlag(Qt::LeftButton);  // the rest of a cancelled drag must not pan
  }
  drag_->moved = drag_->moved || QLineF(drag_->from, event.position()).length() > clickSlack;
  if (drag_->moved) dragTo(*drag_, event.position());
  update();
  return true;
}

void HandlePad::dragTo(Drag& drag, QPointF pixel) const {
  const std::optional<Point> from = placeUnder(drag.from);
  const std::optional<Point> to = placeUnder(pixel);
  if (!from || !to) return;
  drag.feature = handles_.features()[drag.grip.feature];
  if (drag.grip.part != Grip::Part::handle) {
    drag.feature.moveBy(*to - *from);
  } else if (drag.grip.index < drag.feature.corners.size()) {
    drag.feature.moveCorner(drag.grip.index, *to);
  } else {
    drag.feature.radius = radiusTo(view_.camera(), placed_[drag.grip.feature].corners.front(), pixel);
  }
}

bool HandlePad::takeRelease() {
  const std::optional<Drag> drag = std::exchange(drag_, {});
  if (drag && drag->moved) handles_.change(drag->feature);
  update();
  return drag.has_value();
}

bool HandlePad::takeDoubleClick(QPointF pixel) {
  const std::optional<Grip> grip = gripAt(pixel);
  if (grip) toggleCorner(*grip, pixel);
  return grip.has_value();
}

void HandlePad::toggleCorner(const Grip& grip, QPointF pixel) {
  Feature feature = handles_.features()[grip.feature];
  const std::optional<Point> place = placeUnder(pixel);
  if (!feature.freeForm() || !place || grip.part == Grip::Part::inside) return;
  const auto corner = feature.corners.begin() + static_cast<std::ptrdiff_t>(grip.index);
  grip.part == Grip::Part::handle ? feature.corners.erase(corner) : feature.corners.insert(corner + 1, *place);
  handles_.change(feature);
}

void HandlePad::showMenu(const Grip& grip, QPointF pixel) {
  auto* menu = new QMenu(canvas_->parentWidget());
  menu->setAttribute(Qt::WA_DeleteOnClose);
  connect(&handles_, &Handles::changed, menu, &QWidget::close);
  const Feature& feature = handles_.features()[grip.feature];
  if (feature.freeForm() && grip.part != Grip::Part::inside) {
    const bool adding = grip.part == Grip::Part::side;
    menu->addAction(adding ? "Add a corner" : "Remove this corner", this,
                    [this, grip, pixel] { toggleCorner(grip, pixel); })
        ->setEnabled(adding || feature.corners.size() > fewestClicks(feature.form));
  }
  menu->addAction(plainTitle("Delete " + toQt(nameOf(document_.content(), feature.path))), &handles_,
                  &Handles::eraseSelected);
  menu->popup(canvas_->mapToGlobal(pixel.toPoint()));
}

bool HandlePad::takeKey(const QKeyEvent& event) {
  if (!handles_.selected()) return false;
  if (event.key() == Qt::Key_Delete) {
    handles_.eraseSelected();
  } else if (event.key() != Qt::Key_Escape) {
    return false;
  } else if (!std::exchange(drag_, {})) {
    handles_.select({});
  }
  update();
  return true;
}

void HandlePad::paintEvent(QPaintEvent* /*event*/) {
  if (!active()) return;
  QPainter painter(this);
  painter.setRenderHint(QPainter::Antialiasing);
  const Feature* selected = handles_.selected();
  for (std::size_t i = 0; i < placed_.size(); ++i) {
    if (selected == &handles_.features()[i]) continue;
    paintFeature(painter, view_.camera(), placed_[i],
                 hovered_ && hovered_->feature == i ? Emphasis::pointedAt : Emphasis::none);
  }
  if (!selected) return;
  const Feature shown =
      drag_ ? inScene(*view_.scene(), {drag_->feature}).front() : placed_[selected - handles_.features().data()];
  paintFeature(painter, view_.camera(), shown, Emphasis::selected);
  paintHint(painter, view_.camera(), hintFor(document_.content(), *selected));
}

}  // namespace fieldscope::ui
