#include "engine/io/mesh_file.h"

#include <algorithm>

#include "engine/io/files.h"
#include "engine/io/mesh_topology.h"
#include "tests/support/support.h"

namespace fieldscope::test {
namespace {

Mesh read_mesh(const std::filesystem::path& file) {
  Mesh mesh = mesh_format_of(file)->read(file);
  tidy_mesh(mesh);
  find_neighbours(mesh);
  return mesh;
}

Mesh mesh_in(const std::string& name, std::string_view contents) {
  const ScratchFolder folder;
  write_file(folder / name, contents);
  return read_mesh(folder / name);
}

double area_of(const Mesh& mesh) {
  double area = 0;
  for (const Cell& cell : mesh.cells) area += mesh.area(cell);
  return area;
}

/// A 2 by 1 quadrilateral and a triangle of area 1/2 beside it, with heights 1 to 5.
void check_house(const Mesh& mesh) {
  QCOMPARE(mesh.cells.size(), 2U);
  QCOMPARE(area_of(mesh), 2.5);
  QVERIFY(mesh.heights == (std::vector<double>{1, 2, 3, 4, 5}));
  QCOMPARE(mesh.boundaries.at(0).edges.size(), 2U);
}

const std::string adcirc_nodes = "1 0 0 1\n2 2 0 2\n3 2 1 3\n4 0 1 4\n5 3 0 5\n";

template <class T>
std::string record(const std::vector<T>& values) {
  const auto length = static_cast<std::int32_t>(values.size() * sizeof(T));
  const std::string marker(reinterpret_cast<const char*>(&length), sizeof length);
  return marker + std::string(reinterpret_cast<const char*>(values.data()), length) + marker;
}

std::string text_record(std::string text, std::size_t size) {
  text.resize(size, ' ');
  return record(std::vector(text.begin(), text.end()));
}

/// One triangle in little-endian double precision, with an origin and a date.
std::string selafin_triangle(const std::string& variable) {
  return text_record("title", 80) + record<int>({2, 0}) + text_record("FROTTEMENT", 32) + text_record(variable, 32) +
         record<int>({1, 0, 500'000, 4'000'000, 0, 0, 0, 0, 0, 1}) + record<int>({2020, 1, 1, 0, 0, 0}) +
         record<int>({1, 3, 3, 1}) + record<int>({1, 2, 3}) + record<int>({1, 2, 3}) + record<double>({0, 2, 0}) +
         record<double>({0, 0, 1}) + record<double>({0}) + record<double>({30, 30, 30}) + record<double>({-1, -2, -3});
}

class MeshFileTest : public QObject {
  Q_OBJECT

 private slots:
  void gmsh_is_read_in_each_of_its_forms() {
    for (const char* name : {"text-2.2.msh", "binary-2.2.msh", "text-4.1-second-order.msh", "binary-4.1.msh"}) {
      const Mesh mesh = read_mesh(source_folder() / "tests/data/gmsh" / name);
      FS_COMPARE_NEAR(area_of(mesh), 300, 1e-9);
      QCOMPARE(mesh.most_sides(), 4);
      for (std::size_t node = 0; node < mesh.nodes.size(); ++node)
        FS_COMPARE_NEAR(mesh.heights[node], mesh.nodes[node].x / 10, 1e-9);
      QCOMPARE(mesh.boundaries.size(), 1U);
      QCOMPARE(mesh.boundaries[0].name, "open sea");
      for (const auto [from, to] : mesh.boundaries[0].edges) QCOMPARE(mesh.nodes[from].x + mesh.nodes[to].x, 0.0);
    }
  }

  void schism_is_read_with_its_boundaries() {
    const Mesh mesh =
        mesh_in("hgrid.gr3", "\r\n2, 5 ! cells, nodes\r\n" + adcirc_nodes +
                                 "1 4 1 2 3 4\n2 3 2 3 5\n1 = open\n3 = nodes\n3\n2\n5\n3\n1\n2\n2 0 ! land\n4\n1\n");
    check_house(mesh);
    QVERIFY(mesh.boundaries[0].open && !mesh.boundaries[1].open);
    QCOMPARE(mesh.boundaries[1].name, "land-1");
  }

  void sms_is_read_with_its_node_strings() {
    const Mesh mesh =
        mesh_in("house.2DM",
                "MESH2D\nE4Q 1 10 20 30 40 1\nE6T 2 20 60 50 60 30 60 1\nND 10 0 0 1\nND 20 2 0 2\nND 30 2 1 3\n"
                "ND 40 0 1 4\nND 50 3 0 5\nND 60 9 9 9\nNS 20 50\nNS -30 1 \"the inlet\"\nNS 10 -40 2\n");
    check_house(mesh);
    QCOMPARE(mesh.boundaries[0].name, "the inlet");
    QCOMPARE(mesh.boundaries[1].name, "string-2");
  }

  void selafin_is_read_in_double_precision_with_its_origin() {
    const Mesh mesh = mesh_in("mesh.slf", selafin_triangle("FOND            M"));
    QVERIFY(mesh.nodes[1] == (Point{500'002, 4'000'000}));
    QVERIFY(mesh.heights == (std::vector<double>{-1, -2, -3}));
    FS_VERIFY_CONTAINS(error_of([] { mesh_in("mesh.slf", selafin_triangle("SURFACE")); }),
                       "the file has FROTTEMENT, SURFACE");
  }

  void a_faulty_mesh_is_refused_with_the_place() {
    const auto error = [](const std::string& counts, const std::string& cells) {
      return error_of([&] { mesh_in("fort.14", "title\n" + counts + "\n" + adcirc_nodes + cells); });
    };
    FS_VERIFY_CONTAINS(error("1 5", "1 3 1 2 9\n"), "fort.14:8: there is no node 9");
    FS_VERIFY_CONTAINS(error("2 5", "1 3 1 2 3\n"), "the file ends where a cell should follow");
    FS_VERIFY_CONTAINS(error("1 6", "6 3 1 2 3\n"), "are there really 6 nodes?");
    FS_VERIFY_CONTAINS(error("1 5", "1 3 1 2 3\n2 3 1 3 4\n"), "are there really 1 cells?");
    FS_VERIFY_CONTAINS(error("1 4000000000", ""), "a file of this size cannot hold");
    FS_VERIFY_CONTAINS(error("1 5", "1 3 1 2 5\n"), "cell 1 near (0, 0) is flat");
    FS_VERIFY_CONTAINS(error("2 5", "1 3 1 2 3\n2 3 1 2 4\n"), "overlaps a neighbour");
  }

  void a_file_that_is_cut_anywhere_is_refused() {
    const std::string gmsh = read_file(source_folder() / "tests/data/gmsh/binary-4.1.msh");
    for (const auto& [name, whole] : {std::pair{"cut.msh", gmsh}, {"cut.slf", selafin_triangle("BOTTOM")}}) {
      for (std::size_t size = 0; size + 1 < whole.size(); size += 13) {
        QVERIFY_THROWS_EXCEPTION(InputError, mesh_in(name, whole.substr(0, size)));
      }
    }
  }
};

FS_SUITE(MeshFileTest);

}  // namespace
}  // namespace fieldscope::test

#include "mesh_file_test.moc"
