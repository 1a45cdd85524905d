#include "ui/window/comparison.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QScopedValueRollback>
#include <QToolButton>
#include <utility>

#include "engine/base/errors.h"
#include "engine/run/difference.h"
#include "ui/common/strings.h"
#include "ui/common/widgets.h"
#include "ui/viewport/pinned_style.h"
#include "ui/viewport/viewport.h"

namespace fieldscope::ui {

/// What it takes to match one frame of the leader.
struct Comparison::Step {
  std::optional<std::size_t> index;
  std::shared_ptr<Frame> other;  ///< null if it stays, or is the last view
  std::shared_ptr<const Scene> differenceScene;
  std::shared_ptr<Frame> difference;
};

Comparison::Comparison(Viewport& leader, const std::filesystem::path& folder,
                       const std::shared_ptr<FrameSource>& result)
    : leader_(leader),
      viewport_(new Viewport),
      controls_(new QWidget(this)),
      mode_(steadyComboBox()),
      history_(releasedInBackground(std::make_shared<History>(folder, result->device()))),
      other_(std::make_shared<FrameRelay>(result)) {
  viewport_->setObjectName("compared view");
  column(this, 0, 0)->addWidget(viewport_);
  const QString name = toQt(folder.filename());
  mode_->setObjectName("comparison");
  mode_->setToolTip("What the right half shows, of " + toQt(folder).toHtmlEscaped());
  mode_->addItem(name, "other");
  mode_->addItem("This − " + name, "difference");
  QToolButton* close = iconButton("remove", "End the comparison");
  close->setObjectName("End the comparison");
  QBoxLayout* layout = row(controls_, 4, 4);
  layout->addWidget(mode_, 1);
  QToolButton* figure = iconButton("image", "Export the right half");
  figure->setObjectName("Export the right half");
  layout->addWidget(figure);
  layout->addWidget(close);

  connect(figure, &QToolButton::clicked, this, [this] { emit exportRequested(*viewport_); });
  connect(close, &QToolButton::clicked, this, &Comparison::closeRequested);
  connect(mode_, &QComboBox::currentIndexChanged, this, &Comparison::restart);
  connect(viewport_, &Viewport::failed, this, &Comparison::failed);
  connect(&leader_, &Viewport::pictureChanged, this, &Comparison::catchUp);
  connect(&leader_.view(), &View::changed, this, [this] { copyCamera(leader_, *viewport_); });
  connect(&viewport_->view(), &View::changed, this, [this] {
    // A new scene or size moves a camera too, but must not move the leader's.
    const View& view = viewport_->view();
    const bool sameScene = std::exchange(linkedScene_, view.scene()).lock() == view.scene();
    const bool sameSize = std::exchange(linkedSize_, view.camera().screenSize()) == view.camera().screenSize();
    sameScene&& sameSize ? copyCamera(*viewport_, leader_) : copyCamera(leader_, *viewport_);
  });
}

bool Comparison::subtracts() const { return mode_->currentData() == "difference"; }

void Comparison::follow(std::shared_ptr<FrameSource> source) {
  source_ = std::move(source);
  restart();
}

void Comparison::restart() {
  working_.reset();
  difference_.reset();
  if (!subtracts()) viewport_->setSource(other_);
  catchUp();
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
void Comparison::copyStyles() {
  const QScopedValueRollback guard(copying_, true);
  const Picture& picture = leader_.picture();
  View& view = viewport_->view();
  for (const Layer& layer : picture.scene->layers) {
    LayerStyle style = leader_.view().style(layer.name);
    if (const PictureLayer* shown = picture.layer(layer.name); shown && subtracts() && !shown->backdrop) {
      style.keepField(difference_key(shown->field.key));
    } else if (shown) {
      pinStyle(*shown, style);
    }
    view.editStyle(layer.name, [&](LayerStyle& own) { own = style; });
  }
  view.setSmooth(picture.smooth);
  view.setClip(leader_.view().state().clip);
  view.setDeformation(picture.deformation);
  view.setPlaying(leader_.view().playing());
}

void Comparison::catchUp() {
  behind_ = working_ != nullptr;
  const auto frame =
      source_ && !behind_ && leader_.picture().scene == source_->scene() ? source_->latest_frame() : nullptr;
  if (!frame) return;
  std::vector<std::string> keys;
  for (const PictureLayer& layer : leader_.picture().layers) keys.push_back(layer.field.key);
  const auto work = [frame, keys, history = history_, other = other_, index = index_, subtracts = subtracts(),
                     source = source_, scene = difference_ ? difference_->scene() : nullptr] {
    Step step{history->index_at(frame->time), nullptr, scene};
    const auto last = other->source()->latest_frame();
    if (step.index && step.index != index) step.other = history->frame(*step.index, last.get());
    if (!subtracts) return step;
    if (source->device() != other->device()) throw InputError("the run is on another device now; compare anew");
    if (!scene) {
      step.differenceScene = std::make_shared<const Scene>(difference_scene(*source->scene(), *other->scene()));
      require_same_particles(*source->scene(), *frame, *last);
    }
    const std::shared_ptr<const Frame> past = step.other ? step.other : other->latest_frame();
    const Frame& second = step.index ? *past : *last;
    step.difference = difference_frame(Executor(source->device()), *step.differenceScene, frame, second, keys);
    if (!qFuzzyCompare(second.time, frame->time) && second.caption != frame->caption)
      step.difference->caption += " − " + second.caption;
    return step;
  };
  working_ = std::make_unique<QObject>();
  inBackground(working_.get(), work, std::bind_front(&Comparison::show, this), [this](const Failure& failure) {
    working_.release()->deleteLater();
    emit failed({"The runs cannot be compared: " + failure.message, failure.badInput});
    subtracts() ? mode_->setCurrentIndex(0) : emit closeRequested();
  });
}

void Comparison::show(const Step& step) {
  working_.release()->deleteLater();
  if (std::exchange(index_, step.index) != step.index) other_->hold(step.other);
  if (step.difference) {
    if (!difference_) difference_ = std::make_shared<FrameRelay>(source_, step.differenceScene);
    difference_->hold(step.difference);
    viewport_->setSource(difference_);
  }
  copyStyles();
  if (behind_) catchUp();
}

}  // namespace fieldscope::ui
