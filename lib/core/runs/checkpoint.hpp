// A checkpoint as the engines see it: a section of saved work for each task of a job.
#pragma once

#include <atomic>
#include <chrono>
#include <functional>
#include <memory>
#include <string>
#include <string_view>

#include "core/runs/checkpoint_format.hpp"
#include "core/runs/task.hpp"
#include "overfit/core/run_control.hpp"

namespace overfit {

class Checkpoint {
 public:
  using Clock = std::chrono::steady_clock;
  using BlockSink = std::function<void(std::string_view)>;
  using BlockSource = std::function<void(const BlockSink&)>;

  /// Lives while a task runs, and may have work to save.
  class Use {
   public:
    /// Does nothing for a null pointer.
    explicit Use(Checkpoint* checkpoint);
    Use(const Use&) = delete;
    Use& operator=(const Use&) = delete;
    ~Use();

   private:
    Checkpoint* checkpoint_;
  };

  Checkpoint(const std::string& path, const CheckpointOptions& options);
  Checkpoint(const Checkpoint&) = delete;
  Checkpoint& operator=(const Checkpoint&) = delete;
  ~Checkpoint();

  /// The first subject that is asked for names the job, and throws InputError if the file is
  /// another job's. Null if nothing is saved; else valid until the next save.
  const runs::Section* find(std::string_view subject);
  /// Null also if the saved work is another method's.
  const runs::Section* resume(const runs::Task& task);
  /// Whether any task's section is of this method.
  [[nodiscard]] bool has_work_of(std::string_view method) const;
  [[nodiscard]] std::string read(runs::Extent block) const;

  [[nodiscard]] std::chrono::milliseconds interval() const;
  [[nodiscard]] bool is_due() const { return Clock::now() - written_at_ >= interval(); }

  /// Replaces the task's section, and writes the file. Requires an earlier `find` or `resume`.
  void save(const runs::Task& task, std::string state, const BlockSource& blocks = {});
  /// The same, for a run that is ending early. It says so.
  void save_stopped(const runs::Task& task, std::string state, const BlockSource& blocks = {});
  /// At the start or the end of a task. The write may be put off, since a job can have hundreds of
  /// tasks that are each shorter than one.
  void save_soon(const runs::Task& task, std::string state);
  /// Makes a write that was put off.
  void flush();

  /// Throws InputError: "checkpoint 'NAME' ", then `complaint`.
  [[noreturn]] void refuse(const Note& complaint) const;

  /// Any thread may read it, also after the checkpoint is gone.
  [[nodiscard]] std::shared_ptr<const std::atomic<bool>> in_use() const { return in_use_; }

 private:
  /// `blocks` are those of sections[place]; the others' are copied from the old file.
  void write(std::vector<runs::Section> sections, std::size_t place, const BlockSource& blocks);
  [[nodiscard]] Note named(const Note& remark) const;
  void tell(const Note& note) const;

  std::string path_;
  CheckpointOptions options_;
  std::unique_ptr<AtomicFile> file_;
  /// Whether the file held a checkpoint when it was opened.
  bool resumes_ = false;
  runs::CheckpointContents contents_;
  std::shared_ptr<std::atomic<bool>> in_use_ = std::make_shared<std::atomic<bool>>(false);
  Clock::time_point written_at_ = Clock::now();
  Clock::duration write_time_{};
  bool job_is_named_ = false;
  bool put_off_ = false;
  std::error_code failure_;
};

}  // namespace overfit
