#pragma once

#include <filesystem>
#include <functional>
#include <string>

#include "engine/case/case.h"
#include "ui/common/background.h"

namespace fieldscope::ui {

/// Holds all that it takes to write a file, on any thread. The extension picks the format.
using FileWriter = std::function<void(const std::filesystem::path&)>;

/// The same writer, but it refuses to replace a file that the case reads.
FileWriter sparingInputs(Case content, FileWriter write);

FileWriter textWriter(std::string text);

/// The handlers are called unless `owner` is gone by then.
void writeInBackground(QObject* owner, const FileWriter& write, const std::filesystem::path& file,
                       const Continuation& written, const FailureHandler& failed, Lane lane = Lane::exports);

}  // namespace fieldscope::ui
