#include "engine/run/frame_slots.h"

#include <set>

#include "tests/support/support.h"

namespace fieldscope::test {
namespace {

class FrameSlotsTest : public QObject {
  Q_OBJECT

 private slots:
  void memory_is_taken_when_needed_and_then_reused() {
    const Executor exec(test_device());
    FrameSlots frames(exec, {});
    std::set<float*> used;
    const auto write = [&](Frame& frame) { used.insert(frame.writable(exec, "a", 100)); };
    QCOMPARE(exec.allocated_bytes(), 0U);
    for (int i = 0; i < 9; ++i) frames.publish(write);
    QCOMPARE(used.size(), 2U);

    const auto held = frames.take_latest();
    used.clear();
    for (int i = 0; i < 9; ++i) frames.publish(write);
    QVERIFY(!used.contains(held->fields.at("a")->data()));
    QCOMPARE(exec.allocated_bytes(), 1200U);
    frames.publish([](Frame&) {});
    QCOMPARE(exec.allocated_bytes(), 400U);
  }

  void frames_that_are_all_held_are_left_alone() {
    const Executor exec(test_device());
    FrameSlots frames(exec, {});
    std::set<float*> used;
    std::vector<std::shared_ptr<const Frame>> held(7);
    for (auto& each : held) each = frames.publish([&](Frame& frame) { used.insert(frame.writable(exec, "a", 1)); });
    QCOMPARE(used.size(), held.size());
  }

  void a_lent_buffer_is_not_written_kept_or_left_over() {
    const Executor exec(test_device());
    FrameSlots frames(exec, {{"constant", {1}}});
    auto lent = std::make_shared<Buffer<float>>(exec, 100);
    for (int i = 0; i < 3; ++i) {
      frames.publish([&](Frame& frame) {
        frame.fields["a"] = lent;
        frame.featured = frame.stored_in["a"] = "a";
      });
    }
    const auto next = frames.publish([&](Frame& frame) {
      QVERIFY(frame.fields.size() == 1 && frame.find("constant") && frame.featured.empty() && frame.stored_in.empty());
      frame.writable(exec, "a", 100);
    });
    QVERIFY(next->find("a") != lent);
    QCOMPARE(lent.use_count(), 1);
  }
};

FS_SUITE(FrameSlotsTest);

}  // namespace
}  // namespace fieldscope::test

#include "frame_slots_test.moc"
