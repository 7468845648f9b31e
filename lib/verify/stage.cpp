#include "verify/stage.hpp"

#include <memory>
#include <utility>

#include "core/runs/checkpoint.hpp"
#include "core/runs/chunks.hpp"
#include "verify/findings.hpp"

namespace overfit::verify {
namespace {

class FindingsSum final : public runs::ChunkSum {
 public:
  explicit FindingsSum(Findings& all) : all_(all) {}

  void write(runs::ByteWriter& out) const override { write_findings(out, all_); }
  void add(runs::ByteReader& in) override { all_.merge(read_findings(in)); }
  void clear() override { all_ = {}; }

 private:
  Findings& all_;
};

class StageWorker final : public runs::ChunkWorker {
 public:
  StageWorker(const Stage& stage, Findings& all) : stage_(stage), all_(all) {}

  void work(std::uint64_t chunk) override {
    Judge judge(chunk);
    stage_.check(chunk, judge);
    part_.merge(judge.findings());
  }
  void flush() override { all_.merge(std::exchange(part_, {})); }

 private:
  const Stage& stage_;
  Findings& all_;
  Findings part_;
};

std::string recipe_bytes(const Recipe& recipe) {
  runs::ByteWriter out;
  out.text(verify_method).text(recipe.claim).number(static_cast<std::uint64_t>(recipe.kind));
  return out.number(recipe.size).number(recipe.count).number(recipe.seed).take();
}

}  // namespace

Recipe read_recipe(std::string_view subject) {
  runs::ByteReader in(subject);
  runs::require_well_formed(in.text() == verify_method);
  return {std::string(in.text()), static_cast<Recipe::Kind>(in.number()),
          static_cast<long>(in.number()), static_cast<long>(in.number()), in.number()};
}

Findings run_stage(const Stage& stage, const RunControl& run) try {
  runs::Task task{std::string(verify_method), recipe_bytes(stage.recipe), {stage.chunks}};
  runs::settle_layout(run, task);
  runs::require_well_formed(task.layout == runs::Numbers{stage.chunks});
  Findings all;
  FindingsSum sum(all);
  const auto new_worker = [&](const RunControl&) {
    return std::make_unique<StageWorker>(stage, all);
  };
  runs::run_chunks(run, task, {stage.name, stage.chunks, sum, new_worker});
  return all;
} catch (const runs::MalformedBytes&) {
  if (!run.checkpoint) throw;
  run.checkpoint->refuse(Note("checkpoint_of_another_release",
                              "has work that does not fit this release's check of {claim}",
                              {{"claim", stage.recipe.claim}}));
}

}  // namespace overfit::verify
