#pragma once

#include <optional>

#include "engine/base/date.h"
#include "engine/case/case.h"

namespace fieldscope {

/// The date in `time.start`, from which the dates in a case's tables count. Nothing if the case has none.
inline std::optional<Date> start_date(const Case& the_case) {
  const Value& start = the_case.values()["time"]["start"];
  if (!start.is_text() || start.text().empty()) return {};
  return blaming("time.start", [&] { return read_date(start.text()); });
}

}  // namespace fieldscope
