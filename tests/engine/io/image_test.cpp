#include "engine/io/image.h"

#include <gdal_priv.h>

#include "engine/io/files.h"
#include "engine/io/gdal_support.h"
#include "tests/support/support.h"

namespace fieldscope::test {
namespace {

using namespace std::string_literals;

class ImageTest : public QObject {
  Q_OBJECT

  /// One row of words in a given packing.
  static std::vector<float> unpacked(char packing, char columns, const std::string& data) {
    const ScratchFolder folder;
    std::string header = "\0\0"s + packing + "\0\xfc\xff\0\0"s + columns + "\0\0\0\1\0\0\0\1\0\0\0\1\0\0\0"s;
    header.resize(256);
    write_file(folder / "B00001.IM7", header + data);
    const Image image = read_image(folder / "B00001.IM7");
    return {image.values.begin(), image.values.end()};
  }

 private slots:
  /// LaVision's lvpyio 1.5 wrote these from arrays of 1000 frame + 20 row + column.
  void files_of_lvpyio_read_as_they_were_written() {
    for (const auto& [name, frames] : {std::pair{"lvpyio-words.im7", 6}, {"lvpyio-floats.im7", 2}}) {
      const std::filesystem::path file = source_folder() / "tests/engine/io/data" / name;
      QCOMPARE(describe_image_file(file).pages, frames);
      const Image image = read_images(file, std::array{0, frames - 1}).back();
      QCOMPARE(image.size(), (ImageSize{18, 16}));
      QCOMPARE(image(17, 3), 1000.0F * static_cast<float>(frames - 1) + 77);

      const ScratchFolder folder;
      write_file(folder / "short.im7", read_file(file, 400));
      FS_VERIFY_CONTAINS(error_of([&] { read_image(folder / "short.im7"); }), "is cut short");
    }
  }

  void older_packings_of_davis_unpack() {
    QCOMPARE(unpacked(0, 2, "\1\0\0\1"s), (std::vector<float>{1, 256}));
    QCOMPARE(unpacked(1, 8, "\1\1P\5\x80\0\1\x81\x2f\x38\x7f\2\7\0\x09\0\xfe"s),
             (std::vector<float>{5, 256, 258, 257, 260, 7, 9, 7}));
    QCOMPARE(unpacked(3, 5, "\x23\x61\x45\x89\xc7\xab\2\1"s), (std::vector<float>{0x123, 0x456, 0x789, 0xabc, 0x102}));
    FS_VERIFY_CONTAINS(error_of([] { unpacked(20, 1, ""); }), "export it from DaVis");
  }

  void every_format_gives_the_same_grey_values_whatever_its_name() {
    const ScratchFolder folder;
    const GdalScope gdal;
    const GDALDatasetUniquePtr model(
        GetGDALDriverManager()->GetDriverByName("MEM")->Create("", 3, 2, 1, GDT_Byte, nullptr));
    std::array<std::uint8_t, 6> values{1, 2, 3, 4, 5, 250};
    QCOMPARE(model->GetRasterBand(1)->RasterIO(GF_Write, 0, 0, 3, 2, values.data(), 3, 2, GDT_Byte, 0, 0, nullptr),
             CE_None);
    const auto copy = [&](const char* driver, const char* name, const char* option) {
      GDALClose(GetGDALDriverManager()->GetDriverByName(driver)->CreateCopy(
          (folder / name).c_str(), model.get(), FALSE, std::array<const char*, 2>{option, nullptr}.data(), nullptr,
          nullptr));
    };
    for (const auto& [driver, name] : {std::pair{"GTiff", "cam1.10001"}, {"PNG", "a.png"}, {"BMP", "a.bmp"}}) {
      copy(driver, name, nullptr);
      QVERIFY(is_image_file(folder / name));
      QVERIFY(std::ranges::equal(read_image(folder / name).values, values));
    }
    model->GetRasterBand(1)->Fill(9);
    copy("GTiff", "cam1.10001", "APPEND_SUBDATASET=YES");
    QCOMPARE(describe_image_file(folder / "cam1.10001").pages, 2);
    QCOMPARE(read_images(folder / "cam1.10001", std::array{1}).front()(2, 1), 9);
  }
};

FS_SUITE(ImageTest);

}  // namespace
}  // namespace fieldscope::test

#include "image_test.moc"
