#include "engine/piv/input/recognition.h"

#include <algorithm>
#include <map>
#include <ranges>
#include <regex>

#include "engine/base/text.h"
#include "engine/case/file_pattern.h"
#include "engine/io/image.h"
#include "engine/piv/settings.h"

namespace fieldscope::piv {
namespace {

namespace fs = std::filesystem;

constexpr int deepest = 2;  // folders below the one that is searched
constexpr std::size_t most_entries = 500'000;

bool has_extension(const fs::path& file, std::string_view extension) {
  return lower_case(file.extension().string()) == extension;
}

std::optional<int> camera_in(const fs::path& path) {
  static const std::regex form(R"((^|[^a-z])cam(era)?[ _-]?(\d{1,2})(?!\d))");
  const std::string name = lower_case(path.string());
  std::smatch match;
  return std::regex_search(name, match, form) ? std::optional(std::stoi(match.str(3))) : std::nullopt;
}

bool names_calibration(const fs::path& path) {
  static const std::regex form("(^|[^a-z])(cal|calib[a-z]*|plates?|targets?)([^a-z]|$)");
  return std::regex_search(lower_case(path.string()), form);
}

/// One camera's files of one kind, by their folders.
using Candidates = std::map<fs::path, Files>;

struct CameraFiles {
  Candidates images;
  Candidates models;
  Candidates plates;
  Candidates marks;
};

void sort_into(CameraFiles& camera, const fs::path& file, const fs::path& relative) {
  const auto add = [&](Candidates& kind) { kind[file.parent_path()].push_back(file); };
  const std::string name = lower_case(file.filename().string());
  if (has_extension(file, ".ori")) {
    add(camera.models);
  } else if (has_extension(file, ".txt") || has_extension(file, ".csv")) {
    if (names_calibration(relative)) add(camera.marks);
  } else if (!name.contains("mask") && is_image_file(file)) {
    add(names_calibration(relative) ? camera.plates : camera.images);
  }
}

std::map<int, CameraFiles> search(const fs::path& folder) {
  std::map<int, CameraFiles> cameras;
  std::error_code error;
  fs::recursive_directory_iterator entry(folder, fs::directory_options::skip_permission_denied, error);
  for (std::size_t seen = 0; entry != std::default_sentinel && seen < most_entries; entry.increment(error), ++seen) {
    const fs::path relative = entry->path().lexically_relative(folder);
    if (entry->is_directory(error)) {
      if (entry.depth() >= deepest || exists(entry->path() / "summary.json", error)) entry.disable_recursion_pending();
    } else if (const std::optional<int> camera = camera_in(relative); camera && entry->is_regular_file(error)) {
      sort_into(cameras[*camera], entry->path(), relative);
    }
  }
  return cameras;
}

/// Those in the folder `preferred`, or else in the folder that has most.
Files pick(const Candidates& candidates, const fs::path& preferred = {}) {
  if (candidates.contains(preferred)) return candidates.at(preferred);
  const auto most = std::ranges::max_element(candidates, {}, [](const auto& folder) { return folder.second.size(); });
  return most == candidates.end() ? Files() : most->second;
}

Files calibration_among(const CameraFiles& camera) {
  for (const Candidates* kind : {&camera.models, &camera.plates, &camera.marks}) {
    if (!kind->empty()) return pick(*kind);
  }
  return {};
}

/// A pattern, if one matches just these files of a folder, or else their list.
Value names_of(Files files) {
  if (files.size() == 1) return files.front().string();
  std::ranges::sort(files, {}, [](const fs::path& file) { return std::pair(file.native().size(), file); });
  std::string head = files.front().filename().string();
  std::string tail = head;
  for (const fs::path& file : files) {
    const std::string name = file.filename().string();
    head.erase(std::ranges::mismatch(head, name).in1, head.end());
    tail.erase(tail.begin(), std::ranges::mismatch(std::views::reverse(tail), std::views::reverse(name)).in1.base());
  }
  const std::string without_count = head.substr(0, head.find_last_not_of("0123456789") + 1);
  for (const std::string& start : {without_count, head}) {
    const std::string pattern = ((files.front().parent_path() / start += "*") += tail).string();
    const bool plain = (start + tail).find_first_of("*?[") == std::string::npos;
    const bool fits = start.size() + tail.size() <= files.front().filename().native().size();
    if (plain && fits && matching_files({}, pattern).size() == files.size()) return pattern;
  }
  Value::List names;
  for (const fs::path& file : files) names.emplace_back(file.string());
  return names;
}

/// A file of DaVis usually has two exposures of each camera.
Case davis_case(const fs::path& file, const Files& recording) {
  Case the_case(schema(), file);
  for (int camera = std::clamp(describe_image_file(recording.front()).pages / 2, 1, most_cameras); camera > 0; --camera)
    the_case.set(the_case.append("cameras") + ".images", names_of(recording));
  return the_case;
}

fs::path case_file_in(const fs::path& folder) { return folder / (folder.filename().string() + ".toml"); }

std::optional<Case> recording_in(const fs::path& folder, const fs::path& preferred) {
  std::map<int, CameraFiles> cameras = search(folder);
  std::erase_if(cameras, [](const auto& camera) { return camera.second.images.empty(); });
  if (cameras.size() < 2) return {};
  // The calibration often lies beside the folder of the images.
  std::map<int, CameraFiles> calibrations = cameras;
  if (calibration_among(cameras.begin()->second).empty()) {
    std::error_code error;
    for (const fs::directory_entry& beside : fs::directory_iterator(folder.parent_path(), error)) {
      if (!beside.is_directory(error) || !names_calibration(beside.path().filename())) continue;
      calibrations = search(folder.parent_path());
      break;
    }
  }

  Case the_case(schema(), case_file_in(folder));
  for (const auto& [number, files] : cameras) {
    const std::string camera = the_case.append("cameras");
    const Files images = pick(files.images, preferred);
    const Files calibration = calibration_among(calibrations[number]);
    the_case.set(camera + ".name", "cam" + std::to_string(number));
    the_case.set(camera + ".images", names_of(images));
    if (!calibration.empty()) the_case.set(camera + ".calibration", names_of(calibration));
    const bool openptv = !calibration.empty() && has_extension(calibration.front(), ".ori");
    const bool unpaired = images.size() > 1 && images.size() * describe_image_file(images.front()).pages % 2 == 1;
    if (openptv || unpaired) the_case.set("recording.pairing", "time_series");
  }
  return the_case;
}

}  // namespace

std::optional<Case> recording_at(const fs::path& path) {
  if (!is_directory(path)) {
    if (has_extension(path, ".im7")) return davis_case(fs::path(path).replace_extension(".toml"), {path});
    const fs::path folder = path.parent_path();
    if (!is_image_file(path)) return {};
    if (camera_in(folder.filename())) return recording_at(folder);
    return camera_in(path.filename()) ? recording_in(folder, folder) : std::nullopt;
  }
  Files davis;
  for (const fs::directory_entry& entry : fs::directory_iterator(path)) {
    if (has_extension(entry.path(), ".im7")) davis.push_back(entry.path());
  }
  if (!davis.empty()) return davis_case(case_file_in(path), davis);
  return recording_in(camera_in(path.filename()) ? path.parent_path() : path, path);
}

}  // namespace fieldscope::piv
