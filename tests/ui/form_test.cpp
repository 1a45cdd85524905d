#include <QComboBox>
#include <QLineEdit>
#include <QWheelEvent>

#include "tests/ui/example_suite.h"

namespace fieldscope::test {
namespace {

class FormTest : public ExampleSuite {
  Q_OBJECT

 private slots:
  void invalidTextIsKeptExplainedAndStopsARun() {
    user().type("time.end", "<b>soon</b>");
    user().type("friction.manning", "2e-2");
    QCOMPARE(user().reads("time.end"), "<b>soon</b>");
    QCOMPARE(user().reads("friction.manning"), "2e-2");
    QVERIFY(user().reads("problem of time.end").contains("must be a number"));
    user().click("Run");
    QVERIFY(!bench().session().running());
    QVERIFY(user().reads("failure").contains("time.end"));
    user().type("time.end", "10");
    QVERIFY(!user().sees("problem of time.end") && !user().sees("failure"));
  }

  void anEmptyEditorShowsWhatThatMeans() {
    user().type("friction.manning", "");
    QVERIFY(bench().content().given("friction.manning").is_null());
    QCOMPARE(user().find<QLineEdit>("friction.manning").placeholderText().toDouble(),
             bench().content().get("friction.manning").number());
    QCOMPARE(user().find<QLineEdit>("initial.level").placeholderText(), "dry");
  }

  void aChoiceDecidesWhatApplies() {
    QVERIFY(!user().sees("boundaries[0].discharge"));
    user().choose("boundaries[0].type", "discharge");
    QVERIFY(user().sees("problem of boundaries[0].discharge"));
    user().type("boundaries[0].discharge", "[[0, 1], [60, 5]]");
    user().choose("boundaries[0].type", "wall");
    QVERIFY(!user().sees("boundaries[0].discharge"));
    QVERIFY(bench().content().problems().empty());
  }

  void advancedParametersAreFoldedAwayUntilTheyAreSet() {
    QVERIFY(!user().sees("numerics.cfl"));
    user().click("show advanced");
    user().type("numerics.cfl", "0.31");
    user().click("show advanced");
    QVERIFY(user().sees("numerics.cfl"));
    QVERIFY(!user().sees("input.crs"));
  }

  void removingARecordMovesTheOthersUp() {
    user().click("fold gauges[1]");
    user().type("gauges[1].position", "here");
    user().click("remove gauges[0]");
    QCOMPARE(user().reads("gauges[0].name"), "Bridge");
    QCOMPARE(user().reads("gauges[0].position"), "here");
    QCOMPARE(user().reads("gauges[1].name"), "Village");
    QVERIFY(!user().sees("fold gauges[2]"));
  }

  void aFaultInTheDataShowsAtItsParameter() {
    write_file(bench().folder / "broken.tif", "not an image");
    user().click("browse for input.terrain");
    User::pickFile(bench().folder / "broken.tif");
    QCOMPARE(user().reads("input.terrain"), "broken.tif");
    FS_AWAIT(user().sees("problem of input.terrain"));
    QVERIFY(bench().says("1 thing to fix"));
  }

  void thePreviewFollowsTheForm() {
    const auto deepest = [&] { return bench().viewport().picture().subject()->image->values.max; };
    const float before = deepest();
    user().type("initial.zones[0].level", "67");
    FS_AWAIT(bench().says("Ready to run") && bench().showsPicture());
    FS_COMPARE_NEAR(deepest(), before - 5, 1e-3);
  }

  void theWheelChangesNoValue() {
    auto& box = user().find<QComboBox>("input.vertical");
    QWheelEvent wheel({5, 5}, {5, 5}, {}, {0, -120}, Qt::NoButton, {}, Qt::NoScrollPhase, false);
    QCoreApplication::sendEvent(&box, &wheel);
    QVERIFY(!bench().session().document().modified());
  }

  void aCaseSavedElsewhereStillFindsItsData() {
    create_directory(bench().folder / "copy");
    user().click("Save as");
    User::pickFile(bench().folder / "copy" / "moved.toml");
    FS_AWAIT(user().reads("input.terrain") == "../terrain.tif");
    QVERIFY(load_case(bench().folder / "copy" / "moved.toml").problems().empty());
  }

  void leavingAsksAboutUnsavedEdits() {
    user().type("time.end", "77");
    bench().window.close();
    User::answer("Cancel");
    QVERIFY(bench().window.isVisible());
    user().click("Close");
    User::answer("Save");
    FS_AWAIT(!bench().window.page());
    QCOMPARE(load_case(bench().folder / "case.toml").get("time.end").number(), 77);
  }
};

FS_SUITE(FormTest);

}  // namespace
}  // namespace fieldscope::test

#include "form_test.moc"
