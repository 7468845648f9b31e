#pragma once

#include <memory>

#include "core/runs/cluster.hpp"

namespace overfit::mpi {

/// Starts MPI, and ends it when it is destroyed. Any failure of MPI ends all ranks.
[[nodiscard]] std::unique_ptr<runs::Transport> start_transport(int& argc, char**& argv);

/// Once MPICH's launcher has passed on a signal, it may exit with 0 whatever the ranks return.
/// Under it, this ends all ranks with the status, which it does report. Otherwise it does nothing.
void force_exit_status(int status);

}  // namespace overfit::mpi
