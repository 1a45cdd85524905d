#include "ui/window/autosave.h"

#include <QDir>
#include <QFile>
#include <QJsonDocument>
#include <QJsonObject>
#include <QUuid>
#include <algorithm>

#include "engine/io/files.h"
#include "engine/solvers.h"
#include "ui/common/strings.h"
#include "ui/setup/document.h"

namespace fieldscope::ui {
namespace {

namespace fs = std::filesystem;

constexpr int delay = 1000;  // ms from an edit to its copy
constexpr auto caseName = "edits.toml";
constexpr auto originName = "origin.json";

fs::path autosaveFolder() { return dataFolder() / "autosave"; }

/// Null if a running program holds it.
std::unique_ptr<QLockFile> lockOf(const fs::path& folder) {
  auto lock = std::make_unique<QLockFile>(toQt(folder) + ".lock");
  lock->setStaleLockTime(0);  // only the end of its process frees it
  return lock->tryLock() ? std::move(lock) : nullptr;
}

void removeCopy(const fs::path& folder) { QDir(toQt(folder)).removeRecursively(); }

QJsonDocument originIn(const fs::path& folder) {
  QFile file(folder / originName);
  return file.open(QFile::ReadOnly) ? QJsonDocument::fromJson(file.readAll()) : QJsonDocument();
}

void writeCopy(const fs::path& folder, const Case& content, const QJsonObject& origin) {
  fs::create_directories(folder);
  write_file(folder / caseName, case_text(content));
  write_file(folder / originName, QJsonDocument(origin).toJson().toStdString());
}

}  // namespace

Autosave::Autosave(Document& document, const fs::path& recovered) : document_(document) {
  writer_.setMaxThreadCount(1);
  due_.setSingleShot(true);
  connect(&due_, &QTimer::timeout, this, &Autosave::update);
  connect(&document, &Document::saved, this, &Autosave::update);
  connect(&document, &Document::edited, this, [this] {
    if (!due_.isActive()) due_.start(delay);
  });
  if (recovered.empty()) return;
  document.markRecovered(originIn(recovered)["file_time"].toInteger());
  if (!claim(recovered)) update();
}

Autosave::~Autosave() {
  if (due_.isActive()) update();
  writer_.waitForDone();
}

void Autosave::discard() {
  document_.disconnect(this);
  due_.stop();
  remove();
}

bool Autosave::claim(const fs::path& folder) {
  QDir().mkpath(toQt(folder.parent_path()));
  folder_ = folder;
  lock_ = lockOf(folder);
  return lock_ != nullptr;
}

void Autosave::update() {
  due_.stop();
  if (!document_.modified()) {
    remove();
    return;
  }
  const auto complain = [this](const QString& reason) { emit failed({"Edits cannot be autosaved: " + reason}); };
  if (!lock_ && !claim(autosaveFolder() / toPath(QUuid::createUuid().toString(QUuid::Id128)))) {
    complain("cannot write to " + toQt(autosaveFolder()));
    return;
  }
  const QJsonObject origin{{"format", 1},
                           {"file", toQt(document_.content().file())},
                           {"has_file", document_.hasFile()},
                           {"file_time", document_.fileTime()}};
  writer_.start([complain, folder = folder_, content = document_.content(), origin] {
    try {
      writeCopy(folder, content, origin);
    } catch (const std::exception& error) {
      complain(error.what());
    }
  });
}

void Autosave::remove() {
  if (lock_) writer_.start([folder = folder_] { removeCopy(folder); });
}

std::vector<UnsavedCase> unsavedCases() {
  std::vector<UnsavedCase> found;
  for (const QFileInfo& entry : QDir(toQt(autosaveFolder())).entryInfoList(QDir::Dirs | QDir::NoDotAndDotDot)) {
    const fs::path folder = entry.filesystemFilePath();
    const QJsonDocument origin = originIn(folder);
    if (!lockOf(folder) || origin["format"] != 1) continue;
    found.push_back({folder, toPath(origin["file"].toString()), origin["has_file"].toBool(), entry.lastModified()});
  }
  std::ranges::sort(found, std::greater{}, &UnsavedCase::time);
  return found;
}

Opened openUnsaved(const UnsavedCase& unsaved, Device device) {
  const Case copy = load_case(unsaved.folder / caseName);
  Case::Origins origins = copy.origins();
  for (auto& [key, origin] : origins) origin.line = 0;  // those of the copy
  return {.content = Case(copy.schema(), unsaved.file, copy.values(), origins),
          .device = device,
          .hasFile = unsaved.hasFile,
          .autosave = unsaved.folder};
}

void discardUnsaved(const UnsavedCase& unsaved) {
  if (const auto lock = lockOf(unsaved.folder)) removeCopy(unsaved.folder);
}

}  // namespace fieldscope::ui
