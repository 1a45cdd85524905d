#include "tests/ui/known_scene.h"
#include "tests/ui/ring_scene.h"
#include "tests/ui/user.h"
#include "ui/viewport/viewport.h"

namespace fieldscope::test {
namespace {

using namespace ui;

class InteropTest : public QObject {
  Q_OBJECT

  /// A scene at a small size, and then at one that makes the textures grow and be registered again.
  static void draw(Transfer transfer, bool volume, bool perspective, QList<QImage>& images) {
    qputenv("FIELDSCOPE_INTEROP", transfer == Transfer::interop ? "1" : "0");
    Viewport viewport;
    viewport.view().editStyle("Particles", [](LayerStyle& style) { style.visible = true; });
    viewport.view().editStyle("Slice", [](LayerStyle& style) { style.visible = true; });
    viewport.setSource(volume ? ringScene(Device::cuda()) : knownScene(Device::cuda(), true));
    const User user(viewport);
    FS_AWAIT(viewport.upToDate());
    viewport.view().moveCamera([&](Camera& camera) { camera.setPerspective(perspective); });
    for (const QSize size : {QSize(333, 251), QSize(901, 603)}) {
      viewport.setFixedSize(size);
      FS_AWAIT(viewport.view().camera().screenSize() == size && viewport.upToDate());
      QCOMPARE(viewport.picture().transfer, transfer);
      images.append(viewport.grabPicture());
    }
  }

 private slots:
  void initTestCase() {
    FS_NEEDS_DISPLAY();
    FS_NEEDS_CUDA();
  }

  void cleanup() { qunsetenv("FIELDSCOPE_INTEROP"); }

  void interopAndHostCopyGiveTheSamePicture_data() {
    QTest::addColumn<bool>("volume");
    QTest::addColumn<bool>("perspective");
    QTest::newRow("top") << false << false;
    QTest::newRow("3D") << false << true;
    QTest::newRow("volume from the top") << true << false;
    QTest::newRow("volume in 3D") << true << true;
  }

  void interopAndHostCopyGiveTheSamePicture() {
    QFETCH(const bool, volume);
    QFETCH(const bool, perspective);
    QList<QImage> direct;
    QList<QImage> copied;
    draw(Transfer::interop, volume, perspective, direct);
    draw(Transfer::hostCopy, volume, perspective, copied);
    QVERIFY(direct.size() == 2 && copied.size() == 2);
    for (int i = 0; i < 2; ++i) {
      QImage blank = direct[i];
      blank.fill(direct[i].pixel(0, 0));
      QCOMPARE_GT(shareChanged(blank, direct[i]), 0.15);
      QCOMPARE(shareChanged(direct[i], copied[i]), 0);
    }
  }
};

FS_SUITE(InteropTest);

}  // namespace
}  // namespace fieldscope::test

#include "interop_test.moc"
