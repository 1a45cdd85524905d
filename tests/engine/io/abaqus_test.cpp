#include <QByteArray>

#include "tests/engine/io/solid_checks.h"

namespace fieldscope::test {
namespace {

const std::string cube_nodes = R"(*Node, nset=All
 1, 0., 0., 0.
 2, 1.
 3, 1., 1.
 4, , 1., 0.
 5, 0., 0., 1.
 6, 1., 0., 1.
 7, 1., 1., 1.
 8, 0., 1., 1.
 21, 2.D0, 0., 0.
 22, 2., 1., 0.
 23, 2., 0., 1.
 24, 2., 1., 1.
)";

/// Two unit cubes along x.
const std::string elements = R"(*ELEMENT, TYPE=c3d8r,
 ELSET=Cubes
10, 1, 2, 3, 4,
    5, 6, 7, 8
** between elements
30, 2, 21, 22, 3, 6, 23, 24, 7,
)";

const std::string assembly =
    "*Heading\nA job, with commas\n*Part, name=Bar\n" + cube_nodes + elements + R"(*Elset, elset=Tip
30,
*End Part
*Assembly, name=Assembly
*Instance, name=Bar-1, part=bar
*End Instance
*Instance, name="Bar 2", part=Bar
 10., 0., 0.
 10., 0., 0., 10., 0., 3., 90.
*End Instance
*Node
 1, 9., 9., 9.
*Element, type=MASS, elset=Weight
 1, 1
*Nset, nset=Root, instance="Bar 2"
 2,
*Elset, elset=Root, instance="Bar 2", generate
 1, 20
*Elset, elset=Tips
 Bar-1.30, "Bar 2".TIP
*Surface, type=ELEMENT, name=Top
Root, S2
*End Assembly
)";

class AbaqusTest : public QObject {
  Q_OBJECT

 private slots:
  void sets_are_read_in_each_of_their_forms() {
    const SolidMesh mesh = solid_in("flat.inp", cube_nodes + elements + R"(*Element, type=S4, elset=Middle
50, 2, 3, 7, 6
*Elset, elset=Odd, generate
10, 1000000000000, 40
*Elset, elset=First
10
*elset, elset=FIRST
10
*Elset, elset=Second, generate
30, 30
*Elset, elset=Both
first, Second,
*Nset, nset=End
21, 22
*Nset, nset=Shared, elset=First
*Step
*Node Output
U, RF
)");
    check_closed_body(mesh, 2);
    QCOMPARE(mesh.nodes, 12U);
    QCOMPARE(mesh.facets.size(), 10U);
    for (const char* name : {"Cubes", "All", "Middle", "Odd", "Both", "Shared"})
      QCOMPARE(set_of(mesh, name), (Indices{0, 1}));
    QCOMPARE(set_of(mesh, "First"), Indices{0});
    QCOMPARE(set_of(mesh, "End"), Indices{1});
  }

  void instances_are_moved_and_then_turned() {
    const QByteArray from_windows = "\xEF\xBB\xBF" + QByteArray::fromStdString(assembly).replace("\n", " \r\n");
    for (const std::string& text : {assembly, from_windows.toStdString()}) {
      const SolidMesh mesh = solid_in("job.inp", text);
      check_closed_body(mesh, 4);
      QCOMPARE_LE(length(mesh.centroids[3] - Point3{9.5, 1.5, 0.5}), 1e-14);
      QCOMPARE(set_of(mesh, "Bar 2"), (Indices{2, 3}));
      QCOMPARE(set_of(mesh, "Bar 2.Tip"), Indices{3});
      QCOMPARE(set_of(mesh, "Tips"), (Indices{1, 3}));
      QCOMPARE(set_of(mesh, "Root"), Indices{2});
      QCOMPARE(set_of(mesh, "Top"), Indices{2});
      QCOMPARE(set_of(mesh, "Weight"), Indices{});
    }
  }

  void included_files_are_read() {
    const ScratchFolder folder;
    write_file(folder / "nodes.txt", cube_nodes.substr(cube_nodes.find('\n')));
    write_file(folder / "elements.inp", elements);
    write_file(folder / "job.inp", "*Node, input=nodes.txt\n*Include, input=elements.inp\n");
    check_closed_body(read_solid_mesh(folder / "job.inp"), 2);
  }

  void a_faulty_deck_is_refused_with_the_line() {
    for (const auto& [tail, message] : std::vector<std::pair<std::string, std::string>>{
             {"*Element, type=C3D4\n1, 1, 2, 4, 99\n", ":15: there is no node 99"},
             {"*Element, type=C3D4\n1, 1, 2,", ":15: element 1 has 2 nodes, but its type has 4"},
             {"*Element, type=CAX4\n", ":14: elements of type 'CAX4' are not read"},
             {"8, 0, 0, 0\n", ":14: node 8 is defined twice"},
             {"*Nset, nset=A\nB\n", ":15: there is no node set 'B'"},
             {"*Ngen\n1, 5\n", ":15: *ngen is not read"},
             {"*Include, input=lost.inp\n", "lost.inp"},
             {"*Part, name=A\n", "the file ends where *End part should follow"},
             {"*Instance, name=A, part=B\n", ":14: there is no part 'B'"}}) {
      FS_VERIFY_CONTAINS(complaint_about("job.inp", cube_nodes + tail), message);
    }
    FS_VERIFY_CONTAINS(complaint_about("job.inp", "*Include, input=job.inp\n"), "in a circle");
  }
};

FS_SUITE(AbaqusTest);

}  // namespace
}  // namespace fieldscope::test

#include "abaqus_test.moc"
