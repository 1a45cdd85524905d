#pragma once

#include <string>

#include "engine/batch/batch.h"

namespace fieldscope {

enum class JobState {
  waiting,
  running,  ///< in any process
  stopped,  ///< or killed
  finished,
  failed,
};

const char* name_of(JobState state);

/// What a batch's folder says about a job.
struct JobReport {
  JobState state = JobState::waiting;
  Value summary;        ///< of its results, once it has finished
  std::string message;  ///< its error, or its warnings
};

JobReport report_on(const Batch& batch, const BatchJob& job);

}  // namespace fieldscope
