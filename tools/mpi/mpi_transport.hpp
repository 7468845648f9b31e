#pragma once

#include <memory>

#include "core/runs/transport.hpp"

namespace overfit::mpi {

/// Starts MPI, and ends it when it is destroyed. Any failure of MPI ends all ranks.
[[nodiscard]] std::unique_ptr<runs::Transport> start_transport(int& argc, char**& argv);

}  // namespace overfit::mpi
