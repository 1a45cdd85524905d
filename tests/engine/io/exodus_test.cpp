#include "engine/io/netcdf_file.h"
#include "tests/engine/io/solid_checks.h"

namespace fieldscope::test {
namespace {

struct Variable {
  std::string name;
  std::vector<std::size_t> shape;
  std::vector<double> values;  ///< or else the `text`
  std::string text;
  std::string element_type;
};

/// Two tetrahedra in blocks 5 and 9, a sphere in block 3, a node set and a side set.
std::string exodus_bytes(bool old_layout, double last_node = 5) {
  std::vector<Variable> variables{{"eb_prop1", {3}, {5, 9, 3}},
                                  {"eb_names", {3, 6}, {}, std::string("\0oops\0steel\0\0\0\0\0\0\0", 18)},
                                  {"connect1", {1, 4}, {1, 2, 3, 4}, "", "TETRA"},
                                  {"connect2", {1, 4}, {1, 2, 3, last_node}, "", "tet4"},
                                  {"connect3", {1, 1}, {6}, "", "SPHERE"},
                                  {"attrib3", {1, 2}, {0.1, 0.25}},
                                  {"ns_prop1", {1}, {20}},
                                  {"node_ns1", {1}, {1}},
                                  {"ss_prop1", {1}, {4}},
                                  {"elem_ss1", {2}, {2, 2}}};
  const std::vector<double> axes{0, 1, 0, 0, 0, 7, 0, 0, 1, 0, 0, 8, 0, 0, 0, 6, -12, 9};
  if (old_layout) variables.push_back({"coord", {3, 6}, axes});
  for (int axis = 0; axis < 3 && !old_layout; ++axis)
    variables.push_back(
        {std::string("coord") + "xyz" [axis], { 6 }, {axes.begin() + 6 * axis, axes.begin() + 6 * (axis + 1)}});

  const ScratchFolder folder;
  NetcdfFile file(folder / "mesh.g", NetcdfFile::Mode::create);
  file.dimension("num_dim", 3);
  file.dimension("num_nodes", 6);
  for (const char* name : {"num_el_in_blk1", "num_el_in_blk2", "num_el_in_blk3"}) file.dimension(name, 1);
  for (const Variable& variable : variables) {
    std::vector<int> shape(variable.shape.size());
    for (std::size_t i = 0; i < shape.size(); ++i)
      shape[i] = file.dimension((variable.name + "_" + std::to_string(i)).c_str(), variable.shape[i]);
    file.variable(variable.name, variable.text.empty() ? NC_DOUBLE : NC_CHAR, shape,
                  {{"elem_type", variable.element_type}});
  }
  file.call(nc_enddef);
  for (int id = 0; const Variable& variable : variables) {
    variable.text.empty() ? file.call(nc_put_var_double, id, variable.values.data())
                          : file.call(nc_put_var_text, id, variable.text.data());
    ++id;
  }
  file.close();
  return read_file(folder / "mesh.g");
}

class ExodusTest : public QObject {
  Q_OBJECT

 private slots:
  void blocks_and_sets_are_read_in_both_layouts() {
    for (const bool old_layout : {false, true}) {
      const SolidMesh mesh = solid_in("mesh.exo", exodus_bytes(old_layout));
      QCOMPARE(mesh.sizes.size(), 3U);
      QCOMPARE(mesh.sizes[1], 2.0);
      QCOMPARE(mesh.sizes[2], 0.25);
      QVERIFY(mesh.centroids[2] == (Point3{7, 8, 9}));
      QCOMPARE(enclosed_volume(mesh.skin), 3.0);
      QCOMPARE(mesh.sets.size(), 6U);
      QCOMPARE(set_of(mesh, "block_5"), Indices{0});
      for (const char* name : {"block_9", "steel", "surface_4"}) QCOMPARE(set_of(mesh, name), Indices{1});
      QCOMPARE(set_of(mesh, "nodelist_20"), (Indices{0, 1}));
    }
  }

  void a_faulty_file_is_refused() {
    FS_VERIFY_CONTAINS(complaint_about("mesh.g", exodus_bytes(false, 7)), "there is no node 7, which connect2 lists");
    FS_VERIFY_CONTAINS(complaint_about("mesh.g", "some text"), "cannot read");
    const std::string intact = exodus_bytes(false);
    FS_VERIFY_CONTAINS(complaint_about("mesh.g", intact.substr(0, intact.size() - 1)), "mesh.g is cut short");
    for (std::size_t size = 0; size < intact.size(); size += 53)
      QVERIFY_THROWS_EXCEPTION(InputError, solid_in("cut.g", intact.substr(0, size)));
  }
};

FS_SUITE(ExodusTest);

}  // namespace
}  // namespace fieldscope::test

#include "exodus_test.moc"
