#include "ui/export/file_writer.h"

#include <utility>

#include "engine/case/named_files.h"
#include "engine/io/files.h"

namespace fieldscope::ui {

FileWriter sparingInputs(Case content, FileWriter write) {
  return [content = std::move(content), write = std::move(write)](const std::filesystem::path& file) {
    require_no_input(file, content);
    write(file);
  };
}

FileWriter textWriter(std::string text) {
  return [text = std::move(text)](const std::filesystem::path& file) { write_file(file, text); };
}

void writeInBackground(QObject* owner, const FileWriter& write, const std::filesystem::path& file,
                       const Continuation& written, const FailureHandler& failed, Lane lane) {
  const auto job = [write, file, written] {
    write(file);
    return written;
  };
  startJob(owner, job, failed, lane);
}

}  // namespace fieldscope::ui
