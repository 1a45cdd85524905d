#include "ui/window/comparison.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QScopedValueRollback>
#include <QToolButton>
#include <algorithm>
#include <utility>

#include "engine/base/errors.h"
#include "engine/run/difference.h"
#include "ui/common/strings.h"
#include "ui/common/widgets.h"
#include "ui/viewport/pinned_style.h"
#include "ui/viewport/viewport.h"

namespace fieldscope::ui {
namespace {

/// The leader's `style` for the difference of the field that it shows, but with the colours and the range that the user
/// has chosen for that difference. A field that has none is hidden.
LayerStyle differenceStyle(LayerStyle style, const LayerStyle& chosen, const PictureLayer& shown, const Scene& scene) {
  style.keepField(difference_key(shown.field.key));
  if (!std::ranges::contains(scene.fields(), style.field, &Field::key)) style.visible = false;
  if (chosen.field != style.field) return style;
  style.colourMap = chosen.colourMap;
  style.fixedRange = chosen.fixedRange;
  style.values.scale = chosen.values.scale;
  style.values.trimmed = chosen.values.trimmed;
  return style;
}

}  // namespace

Comparison::Comparison(Viewport& leader, std::shared_ptr<ComparedRun> other)
    : leader_(leader),
      viewport_(new Viewport),
      controls_(new QWidget(this)),
      mode_(steadyComboBox()),
      other_(std::move(other)),
      otherFrames_(std::make_shared<FrameRelay>(releasedInBackground(other_->result()))) {
  viewport_->setObjectName("compared view");
  viewport_->view().moveCamera([](Camera& camera) { camera.setBanded(true); });
  column(this, 0, 0)->addWidget(viewport_);
  addControls();
  connect(viewport_, &Viewport::failed, this, &Comparison::failed);
  connect(&leader_, &Viewport::pictureChanged, this, [this] { matching_.request(); });
  connect(&leader_.view(), &View::changed, this, [this] { copyCamera(leader_, *viewport_); });
  connect(&viewport_->view(), &View::changed, this, [this] {
    // A new scene or size moves a camera too, but must not move the leader's.
    const View& view = viewport_->view();
    const bool sameScene = std::exchange(linkedScene_, view.scene()).lock() == view.scene();
    const bool sameSize = std::exchange(linkedSize_, view.camera().screenSize()) == view.camera().screenSize();
    sameScene&& sameSize ? copyCamera(*viewport_, leader_) : copyCamera(leader_, *viewport_);
  });
}

void Comparison::addControls() {
  const QString name = toQt(other_->folder().filename());
  mode_->setObjectName("comparison");
  mode_->setToolTip("What the right half shows, of " + toQt(other_->folder()).toHtmlEscaped());
  mode_->addItem(name, "other");
  mode_->addItem(toQt(other_->difference_title("This")), "difference");
  connect(mode_, &QComboBox::currentIndexChanged, this, &Comparison::restart);
  QBoxLayout* layout = row(controls_, 4, 4);
  layout->addWidget(mode_, 1);
  const auto addButton = [&](const QString& icon, const QString& purpose, const Continuation& perform) {
    QToolButton* button = iconButton(icon, purpose);
    button->setObjectName(purpose);
    connect(button, &QToolButton::clicked, this, perform);
    layout->addWidget(button);
  };
  addButton("image", "Export the right half", [this] { emit figureRequested(*viewport_); });
  addButton("dataset", "Export the right half's data", [this] { emit datasetRequested(*viewport_); });
  addButton("remove", "End the comparison", [this] { emit closeRequested(); });
}

bool Comparison::subtracts() const { return mode_->currentData() == "difference"; }

void Comparison::follow(std::shared_ptr<FrameSource> source, std::filesystem::path name) {
  source_ = std::move(source);
  name_ = std::move(name);
  restart();
}

void Comparison::restart() {
  matching_.abandon();
  difference_.reset();
  if (!subtracts()) viewport_->setSource(otherFrames_);
  matching_.request();
}

void Comparison::copyCamera(Viewport& from, Viewport& to) {
  if (copying_ || !to.view().scene()) return;
  const QScopedValueRollback guard(copying_, true);
  Camera linked = to.view().camera();
  linked.setFramed(from.view().camera().framed());
  if (linked.viewpoint() != from.view().camera().viewpoint()) linked.take(from.view().camera().viewpoint());
  if (linked != to.view().camera()) to.view().moveCamera([&](Camera& camera) { camera = linked; });
}

/// The other run takes the leader's range, or equal colours would mean different values.
void Comparison::copyView() {
  const QScopedValueRollback guard(copying_, true);
  const Picture& picture = leader_.picture();
  const View& leading = leader_.view();
  View& view = viewport_->view();
  for (const Layer& layer : picture.scene->layers) {
    LayerStyle style = leading.style(layer.name);
    const PictureLayer* shown = picture.layer(layer.name);
    if (shown && difference_ && !shown->backdrop && !layer.fields().empty()) {
      style = differenceStyle(style, view.style(layer.name), *shown, *difference_->scene());
    } else if (shown) {
      pinStyle(*shown, style);
    }
    view.editStyle(layer.name, [&](LayerStyle& own) { own = style; });
  }
  view.setSmooth(picture.smooth);
  view.setClip(leading.clip());
  view.setDeformation(picture.deformation);
  view.setPlaying(leading.playing());
  view.setPins(leading.pins());
  view.setProfileLine(leading.profileLine());
  view.setHistogram(difference_ && leading.histogram());
}

void Comparison::catchUp() {
  const std::shared_ptr scene = leader_.picture().scene;
  const auto frame = source_ && scene && scene == source_->scene() ? source_->latest_frame() : nullptr;
  if (!frame) return;
  const FailureHandler onFailure = std::bind_front(&Comparison::giveUp, this);
  if (!subtracts()) {
    matching_.start([other = other_, time = frame->time] { return other->frame_at(time); },
                    std::bind_front(&Comparison::showOther, this), onFailure);
    return;
  }
  std::vector<std::string> keys;
  for (const PictureLayer& layer : leader_.picture().layers) keys.push_back(difference_key(layer.field.key));
  const auto subtract = [scene, frame, keys, other = other_, device = source_->device()] {
    if (device != other->result()->device()) throw InputError("the run is on another device now; compare anew");
    return other->subtract_from(scene, frame, keys);
  };
  matching_.start(subtract, std::bind_front(&Comparison::showDifference, this), onFailure);
}

void Comparison::showOther(const std::shared_ptr<const Frame>& frame) {
  if (std::exchange(otherShown_, frame).lock() != frame) otherFrames_->hold(std::make_shared<Frame>(*frame));
  copyView();
}

void Comparison::showDifference(const ComparedRun::Difference& difference) {
  if (!difference_) difference_ = std::make_shared<FrameRelay>(source_, difference.scene);
  difference.frame->caption.insert(0, other_->difference_title(name_) + ", ");
  difference_->hold(difference.frame);
  viewport_->setSource(difference_);
  copyView();
}

void Comparison::giveUp(const Failure& failure) {
  matching_.abandon();
  emit failed({"The runs cannot be compared: " + failure.message, failure.badInput});
  subtracts() ? mode_->setCurrentIndex(0) : emit closeRequested();
}

}  // namespace fieldscope::ui
