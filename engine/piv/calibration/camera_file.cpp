#include "engine/piv/calibration/camera_file.h"

#include <fmt/format.h>

#include "engine/base/errors.h"
#include "engine/io/files.h"
#include "engine/io/json.h"
#include "engine/io/table.h"

namespace fieldscope::piv {
namespace {

constexpr int format_version = 1;
using Numbers = std::vector<double*>;

Numbers numbers_of(double& number) { return {&number}; }
Numbers numbers_of(Point& point) { return {&point.x, &point.y}; }
Numbers numbers_of(Point3& point) { return {&point.x, &point.y, &point.z}; }
template <class T, std::size_t Size>
Numbers numbers_of(std::array<T, Size>& items) {
  Numbers all;
  for (T& item : items) std::ranges::copy(numbers_of(item), std::back_inserter(all));
  return all;
}

/// The keys of a part, for writing and for reading.
using Members = std::vector<std::pair<const char*, Numbers>>;

Members members_of(Camera& camera) { return {{"matrix", numbers_of(camera.matrix)}}; }
Members members_of(Wall& wall) {
  return {{"camera", numbers_of(wall.camera)},
          {"to_wet_face", numbers_of(wall.to_wet_face)},
          {"thickness", numbers_of(wall.thickness)},
          {"indices", numbers_of(wall.indices)}};
}
Members members_of(Lens& lens) {
  return {{"centre", numbers_of(lens.centre)},   {"unit", numbers_of(lens.unit)},
          {"radial", numbers_of(lens.radial)},   {"decentring", numbers_of(lens.decentring)},
          {"stretch", numbers_of(lens.stretch)}, {"shear", numbers_of(lens.shear)}};
}
Members members_of(Polynomial& polynomial) {
  return {{"centre", numbers_of(polynomial.centre)},
          {"half_size", numbers_of(polynomial.half_size)},
          {"coefficients", numbers_of(polynomial.coefficients)}};
}

template <class Part>
Value stored(Part part) {
  Value table;
  for (const auto& [key, numbers] : members_of(part)) {
    for (const double* number : numbers) table.edit(key).edit_list().emplace_back(*number);
  }
  return table;
}

template <class Part>
Part restored(const Value& table) {
  Part part;
  for (const auto& [key, numbers] : members_of(part)) {
    const Value::List& list = table[key].list();
    if (list.size() != numbers.size()) throw InputError(fmt::format("'{}' must have {} numbers", key, numbers.size()));
    for (std::size_t i = 0; i < list.size(); ++i) *numbers[i] = list[i].number();
  }
  return part;
}

Camera matrix_from(const Table& table, double first_pixel) {
  Camera camera{.lens = {.centre = {-first_pixel, -first_pixel}}};
  for (std::size_t column = 0; column < 4; ++column) {
    for (std::size_t row = 0; const double number : table.numbers(column))
      camera.matrix.at(4 * row++ + column) = number;
  }
  return camera;
}

/// X, Y, Z, column and row: by their names, or else the last five.
std::array<std::size_t, 5> columns_of_marks(const Table& table) {
  const std::optional<std::size_t> column =
      table.find({"column", "col", "u", "px", "pixel_x", "image_x", "x_px", "x_pixel"});
  const std::optional<std::size_t> row = table.find({"row", "v", "py", "pixel_y", "image_y", "y_px", "y_pixel"});
  const std::optional<std::size_t> z = table.find({"z"});
  if (column && row && z) {
    const std::optional<std::size_t> x = table.find({"x"});
    const std::optional<std::size_t> y = table.find({"y"});
    if (x && y) return {*x, *y, *z, *column, *row};
  }
  if (table.columns() != 5 && table.columns() != 6)
    table.fail("this is neither a 3 by 4 matrix nor a list of X, Y, Z, column and row");
  const std::size_t first = table.columns() - 5;
  if (z.value_or(first + 2) != first + 2 || column.value_or(first + 3) != first + 3 ||
      row.value_or(first + 4) != first + 4)
    table.fail("name the columns X, Y, Z, column and row, or put them in that order");
  for (const double id : first == 1 ? table.numbers(0) : std::vector<double>{}) {
    if (id != std::rint(id))
      table.fail("the first of six columns must number the marks; or name the columns X, Y, Z, column and row");
  }
  return {first, first + 1, first + 2, first + 3, first + 4};
}

}  // namespace

void write_camera(const std::filesystem::path& file, const Camera& camera, const CameraContext& context) {
  Value all =
      Value::Table{{"format", format_version},  {"length_unit", context.length_unit}, {"columns", context.size.columns},
                   {"rows", context.size.rows}, {"matrix", stored(camera)["matrix"]}, {"lens", stored(camera.lens)}};
  if (camera.wall) all.edit("wall") = stored(*camera.wall);
  for (const Polynomial& polynomial : camera.polynomials)
    all.edit("polynomials").edit_list().push_back(stored(polynomial));
  write_file(file, to_json(all));
}

Camera read_camera(const std::filesystem::path& file, const CameraContext& context) {
  const std::string text = read_text(file);
  try {
    const Value all = from_json(text);
    if (all["format"].number() > format_version) throw InputError("it is from a newer Fieldscope");
    if (all["columns"] != Value(context.size.columns) || all["rows"] != Value(context.size.rows) ||
        all["length_unit"] != Value(context.length_unit))
      throw InputError(fmt::format("it is for images of {} by {} pixels, and lengths in {}", all["columns"].number(),
                                   all["rows"].number(), all["length_unit"].text()));
    auto camera = restored<Camera>(all);
    camera.lens = restored<Lens>(all["lens"]);
    if (!all["wall"].is_null()) camera.wall = restored<Wall>(all["wall"]);
    for (const Value& polynomial : all["polynomials"].list())
      camera.polynomials.push_back(restored<Polynomial>(polynomial));
    return camera;
  } catch (const InputError& error) {
    throw InputError(fmt::format("cannot use {} as this camera: {}", file.string(), error.what()));
  }
}

std::variant<Camera, std::vector<Mark>> read_calibration_table(const std::filesystem::path& file, double first_pixel,
                                                               const std::string& length_unit) {
  const Table table(file);
  if (table.rows() == 3 && table.columns() == 4) return matrix_from(table, first_pixel);
  const auto columns = columns_of_marks(table);
  std::array<std::vector<double>, 5> numbers;
  for (std::size_t i = 0; i < columns.size(); ++i)
    numbers.at(i) = table.numbers(columns.at(i), i < 3 ? length_unit : "");
  std::vector<Mark> marks(table.rows());
  for (std::size_t i = 0; i < marks.size(); ++i)
    marks[i] = {{numbers[0][i], numbers[1][i], numbers[2][i]},
                {numbers[3][i] - first_pixel, numbers[4][i] - first_pixel}};
  return marks;
}

}  // namespace fieldscope::piv
