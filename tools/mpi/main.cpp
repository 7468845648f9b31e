// overfit-mpi: rank 0 is the ordinary command line, and the other ranks help with its long tasks.
#include <memory>

#include "cli/command.hpp"
#include "cli/interrupt.hpp"
#include "core/runs/cluster.hpp"
#include "counting/planner.hpp"
#include "mpi/mpi_transport.hpp"
#include "proofs/verdict.hpp"
#include "verify/stage.hpp"

int main(int argc, char** argv) {
  using namespace overfit;
  // A rank that ends without MPI's leave makes the launcher kill the others, so allow it more time.
  cli::Interrupts interrupts(std::chrono::seconds(3));
  const auto cluster = std::make_shared<runs::Cluster>(mpi::start_transport(argc, argv));
  if (cluster->rank() != 0) {
    // After a signal the leader may still need this rank's work for its checkpoint.
    interrupts.always_wait();
    cluster->serve({.stop = interrupts.token(), .cluster = cluster},
                   [](const runs::Task& task, const RunControl& run) {
                     if (task.method == verify::verify_method)
                       return proofs::help_verify(task, run);
                     help_count(task, run);
                   });
    return cli::exit_done;
  }
  const cli::ExitStatus status = [&] {
    cli::Console console(interrupts, cluster);
    return cli::run_program(argc, argv, console);
  }();
  if (status == cli::exit_interrupted) mpi::force_exit_status(status);
  cluster->dismiss();
  return status;
}
