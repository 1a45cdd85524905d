#include <set>

#include <fmt/format.h>

#include "tests/engine/io/solid_checks.h"

namespace fieldscope::test {
namespace {

/// A frustum with squares of side 2 and 1, at heights 0 and 1. Node 9 is the apex of its pyramid.
const std::string frustum = "*Node\n1,0,0,0\n2,2,0,0\n3,2,2,0\n4,0,2,0\n5,0,0,1\n6,1,0,1\n7,1,1,1\n8,0,1,1\n9,0,0,2\n";

std::string deck(const std::string& type, const std::string& nodes) {
  return fmt::format("{}*Element, type={}\n42,{}\n", frustum, type, nodes);
}

std::filesystem::path bar(const std::string& form) {
  return source_folder() / "tests/engine/io/data" / ("bar-" + form + ".msh");
}

const std::array bar_forms{"text-2.2", "binary-2.2-second-order", "text-4.1", "binary-4.1-second-order"};

class SolidMeshTest : public QObject {
  Q_OBJECT

 private slots:
  void each_shape_is_measured_exactly_whichever_way_it_is_wound() {
    struct Sample {
      std::string type;
      std::array<std::string, 2> windings;
      double size;
      Point3 centroid;
      std::size_t facets;
    };
    const Point3 of_frustum{45.0 / 56, 45.0 / 56, 11.0 / 28};
    const Point3 of_half{15.0 / 28, 15.0 / 28, 11.0 / 28};
    for (const Sample& sample :
         std::vector<Sample>{{"C3D4", {"1,2,4,9", "1,4,2,9"}, 4.0 / 3, {0.5, 0.5, 0.5}, 4},
                             {"C3D5", {"1,2,3,4,9", "4,3,2,1,9"}, 8.0 / 3, {0.75, 0.75, 0.5}, 5},
                             {"C3D6", {"1,2,4,5,6,8", "5,6,8,1,2,4"}, 7.0 / 6, of_half, 5},
                             {"C3D8R", {"1,2,3,4,5,6,7,8", "5,6,7,8,1,2,3,4"}, 7.0 / 3, of_frustum, 6},
                             {"C3D8", {"1,2,4,4,5,6,8,8", "1,4,2,1,5,8,6,5"}, 7.0 / 6, of_half, 5},
                             {"C3D8", {"1,2,3,4,9,9,9,9", "9,9,9,9,1,2,3,4"}, 8.0 / 3, {0.75, 0.75, 0.5}, 5},
                             {"CPS3", {"1,2,4", "1,4,2"}, 2, {2.0 / 3, 2.0 / 3, 0}, 3},
                             {"S4R", {"5,6,7,8", "8,7,6,5"}, 1, {0.5, 0.5, 0}, 4}}) {
      for (const std::string& winding : sample.windings) {
        const SolidMesh mesh = solid_in("one.inp", deck(sample.type, winding));
        check_closed_body(mesh, sample.size);
        QCOMPARE_LE(length(mesh.centroids.at(0) - sample.centroid), 1e-14);
        QCOMPARE(mesh.facets.size(), sample.facets);
      }
    }
  }

  void a_faulty_element_is_refused_by_its_number() {
    FS_VERIFY_CONTAINS(complaint_about("a.inp", deck("C3D4", "1,2,3,4")), "a.inp: element 42 near (0, 0, 0) is flat");
    FS_VERIFY_CONTAINS(complaint_about("a.inp", deck("C3D8", "1,2,4,3,5,6,7,8")), "flat or crossed");
    FS_VERIFY_CONTAINS(complaint_about("a.inp", deck("S3", "1,2,9")), "Shells are not read");
    FS_VERIFY_CONTAINS(complaint_about("a.inp", deck("C3D4", "1,2,4,9\n43,1,2,4,5\n44,1,2,4,6")), "elements overlap");
    FS_VERIFY_CONTAINS(complaint_about("a.inp", deck("T3D2", "1,2")), "has no elements with a volume or an area");
    FS_VERIFY_CONTAINS(complaint_about("a.vtk", ""), "must end in .msh, .inp");
  }

  void gmsh_is_read_in_each_of_its_forms() {
    for (const char* form : bar_forms) {
      const SolidMesh mesh = read_solid_mesh(bar(form));
      check_closed_body(mesh, 3, 1e-9);
      QCOMPARE(set_of(mesh, "bar").size(), mesh.sizes.size());
      QCOMPARE(set_of(mesh, "7").size(), 1U);
      QCOMPARE_LE(length(mesh.centroids[set_of(mesh, "7")[0]] - Point3{0.5, 0.5, 0.5}), 1e-9);
      QCOMPARE(set_of(mesh, "origin"), set_of(mesh, "7"));
      std::set<std::int32_t> at_the_end;
      for (const Facet& facet : mesh.facets) {
        if (facet.centre.x > 2.999) at_the_end.insert(facet.element);
      }
      QCOMPARE(set_of(mesh, "surface_7"), Indices(at_the_end.begin(), at_the_end.end()));
    }
  }

  void a_plane_gmsh_mesh_has_the_owners_of_its_curves() {
    const SolidMesh mesh =
        solid_in("plate.MSH",
                 "$MeshFormat\n2.2 0 8\n$EndMeshFormat\n$Nodes\n4\n1 0 0 5\n2 2 0 5\n3 2 1 5\n9 0 1 5\n$EndNodes\n"
                 "$Elements\n3\n1 1 2 4 1 9 1\n2 2 2 0 1 1 2 3\n3 2 2 0 1 1 9 3\n$EndElements\n");
    QCOMPARE(mesh.dimension, 2);
    check_closed_body(mesh, 2);
    QCOMPARE(set_of(mesh, "4"), Indices{1});
  }

  void a_gmsh_file_that_is_cut_anywhere_is_refused() {
    for (const char* form : bar_forms) {
      const std::string whole = read_file(bar(form));
      for (std::size_t size = 0; size + 2 < whole.size(); size += 197)
        QVERIFY_THROWS_EXCEPTION(InputError, solid_in("cut.msh", whole.substr(0, size)));
    }
  }

  void peridigm_text_is_read_as_people_save_it() {
    for (const char* text :
         {"0 0 0 1 0.5\n1 2 3 7 2\n4 4 4 1 1",
          "\xEF\xBB\xBF# x\r\nx,y,z,block,volume\r\n0,0,0,1,5D-1,\r\n\r\n1\t2 3 7.0 2 # a\r\n4 4 4 1 1 \r\n"}) {
      const SolidMesh mesh = solid_in("bar.txt", text);
      QCOMPARE(mesh.sizes, (std::vector{0.5, 2.0, 1.0}));
      QVERIFY(mesh.centroids[1] == (Point3{1, 2, 3}));
      QCOMPARE(set_of(mesh, "block_1"), (Indices{0, 2}));
      QVERIFY(read_as_file("bar.txt", text, is_solid_mesh));
    }
    FS_VERIFY_CONTAINS(complaint_about("a.txt", "0 0 0 1 1\n1 0 0 1"), "a.txt:2: expected a volume");
    FS_VERIFY_CONTAINS(complaint_about("a.txt", "0 0 0 1 0\n"), "a.txt:1: the volume must be positive");
    FS_VERIFY_CONTAINS(complaint_about("a.txt", "0 0 0 1 1,5\n"), "with decimal points");
  }

  void element_numbers_count_from_one() {
    const auto read = [](const std::filesystem::path& file) { return read_element_numbers(file, 5); };
    QCOMPARE(read_as_file("set.txt", "# ends\r\n5\r\n1, 2 5\r\n", read), (Indices{0, 1, 4}));
    FS_VERIFY_CONTAINS(error_of([&] { read_as_file("set.txt", "1\n0\n", read); }), "set.txt:2: there is no point 0");
  }

  void only_solids_are_recognised() {
    for (const char* form : bar_forms) QVERIFY(is_solid_mesh(bar(form)));
    for (const auto& entry : std::filesystem::directory_iterator(source_folder() / "tests/data/gmsh"))
      QVERIFY(!is_solid_mesh(entry));
    QVERIFY(is_solid_mesh("Job.INP") && is_solid_mesh("disc.g"));
    QVERIFY(!is_solid_mesh("missing.msh") && !is_solid_mesh("missing.txt") && !is_solid_mesh(""));
    for (const char* text : {"", "notes", "0 0 1.5\n1 0 2\n", "0 0 0 0.5 1\n"})
      QVERIFY(!read_as_file("a.txt", text, is_solid_mesh));
  }
};

FS_SUITE(SolidMeshTest);

}  // namespace
}  // namespace fieldscope::test

#include "solid_mesh_test.moc"
