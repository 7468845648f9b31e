// MPI's own waits spin, and would take a core from the threads that work. So this file starts each
// operation without blocking, and sleeps between its tests.
#include "mpi/mpi_transport.hpp"

#include <mpi.h>
#ifdef __linux__
#include <sched.h>
#endif

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <deque>
#include <thread>
#include <utility>
#include <vector>

#include "cli/command.hpp"
#include "core/system.hpp"

namespace overfit::mpi {
namespace {

using Clock = std::chrono::steady_clock;

/// MPI counts bytes in an int, so a message goes in pieces.
constexpr std::size_t piece_bytes = 16U << 20U;
enum Tag { last_piece_tag, more_pieces_tag };

/// The longer a wait has been, the less a further delay matters.
void doze(Clock::time_point since) {
  std::this_thread::sleep_for(std::clamp<Clock::duration>(
      (Clock::now() - since) / 2, std::chrono::microseconds(20), std::chrono::milliseconds(2)));
}

/// 1 for each core of the machine that this process may use.
std::vector<int> usable_core_marks() {
#ifdef __linux__
  std::vector<int> marks(CPU_SETSIZE);
  if (cpu_set_t cores; sched_getaffinity(0, sizeof cores, &cores) == 0) {
    for (int core = 0; core < CPU_SETSIZE; ++core) marks[core] = CPU_ISSET(core, &cores) ? 1 : 0;
    return marks;
  }
#else
  std::vector<int> marks(1024);
#endif
  std::fill_n(marks.begin(),
              std::min<std::size_t>(marks.size(), std::thread::hardware_concurrency()), 1);
  return marks;
}

/// Each core is divided among the ranks that may use it, whether the launcher binds them or not.
/// So is a container's quota.
long share_of_cores() {
  MPI_Comm machine = MPI_COMM_NULL;
  MPI_Comm_split_type(MPI_COMM_WORLD, MPI_COMM_TYPE_SHARED, 0, MPI_INFO_NULL, &machine);
  const std::vector<int> mine = usable_core_marks();
  std::vector<int> users(mine.size());
  MPI_Allreduce(mine.data(), users.data(), static_cast<int>(mine.size()), MPI_INT, MPI_SUM,
                machine);
  int ranks_here = 1;
  MPI_Comm_size(machine, &ranks_here);
  MPI_Comm_free(&machine);
  constexpr long whole = 1L << 30;
  long share = 0;
  for (std::size_t core = 0; core < mine.size(); ++core) {
    if (mine[core] != 0) share += whole / users[core] + 1;
  }
  const long quota = container_limits().cores / ranks_here;
  return std::max(1L, std::min(share / whole, quota));
}

class MpiTransport final : public runs::Transport {
 public:
  MpiTransport(int& argc, char**& argv) {
    int threading = 0;
    MPI_Init_thread(&argc, &argv, MPI_THREAD_FUNNELED, &threading);
    if (threading < MPI_THREAD_FUNNELED) {
      std::fputs("overfit: this MPI does not allow threads\n", stderr);
      MPI_Abort(MPI_COMM_WORLD, cli::exit_refused);
    }
    int ranks = 0;
    MPI_Comm_rank(MPI_COMM_WORLD, &rank_);
    MPI_Comm_size(MPI_COMM_WORLD, &ranks);
    unfinished_.resize(ranks);
    cores_ = share_of_cores();
  }
  MpiTransport(const MpiTransport&) = delete;
  MpiTransport& operator=(const MpiTransport&) = delete;
  ~MpiTransport() override { MPI_Finalize(); }

  [[nodiscard]] std::size_t rank() const override { return rank_; }
  [[nodiscard]] std::size_t ranks() const override { return unfinished_.size(); }
  [[nodiscard]] long cores() const override { return cores_; }

  void send(std::size_t to, std::string bytes) override {
    std::string_view rest = bytes;
    do {
      const std::size_t size = std::min(rest.size(), piece_bytes);
      MPI_Request request = MPI_REQUEST_NULL;
      MPI_Isend(rest.data(), static_cast<int>(size), MPI_BYTE, static_cast<int>(to),
                size == rest.size() ? last_piece_tag : more_pieces_tag, MPI_COMM_WORLD, &request);
      await(request);
      rest.remove_prefix(size);
    } while (!rest.empty());
  }

  std::optional<runs::Message> receive(std::chrono::milliseconds patience) override {
    for (const auto start = Clock::now(); arrived_.empty();) {
      if (take_piece()) continue;
      if (Clock::now() - start >= patience) return std::nullopt;
      doze(start);
    }
    runs::Message message = std::move(arrived_.front());
    arrived_.pop_front();
    return message;
  }

 private:
  /// Receives meanwhile, or two ranks that send to each other would wait for ever.
  void await(MPI_Request& request) {
    for (const auto start = Clock::now();;) {
      int done = 0;
      MPI_Test(&request, &done, MPI_STATUS_IGNORE);
      if (done != 0) return;
      if (!take_piece()) doze(start);
    }
  }

  bool take_piece() {
    int found = 0;
    MPI_Status status;
    // A probe that fails may still move a message to where the next one finds it.
    for (int probe = 0; probe < 2 && found == 0; ++probe) {
      MPI_Iprobe(MPI_ANY_SOURCE, MPI_ANY_TAG, MPI_COMM_WORLD, &found, &status);
    }
    if (found == 0) return false;
    int size = 0;
    MPI_Get_count(&status, MPI_BYTE, &size);
    std::string& bytes = unfinished_[status.MPI_SOURCE];
    bytes.resize(bytes.size() + size);
    // Its sender is waiting for it, so this wait is short.
    MPI_Recv(bytes.data() + bytes.size() - size, size, MPI_BYTE, status.MPI_SOURCE, status.MPI_TAG,
             MPI_COMM_WORLD, MPI_STATUS_IGNORE);
    if (status.MPI_TAG == last_piece_tag) {
      arrived_.push_back({static_cast<std::size_t>(status.MPI_SOURCE), std::exchange(bytes, {})});
    }
    return true;
  }

  int rank_ = 0;
  long cores_ = 1;
  /// The pieces so far, for each rank.
  std::vector<std::string> unfinished_;
  std::deque<runs::Message> arrived_;
};

}  // namespace

std::unique_ptr<runs::Transport> start_transport(int& argc, char**& argv) {
  return std::make_unique<MpiTransport>(argc, argv);
}

void force_exit_status(int status) {
  if (std::getenv("HYDI_CONTROL_FD") == nullptr) return;
  // An abort drops the lines that are still on their way to the terminal.
  std::this_thread::sleep_for(std::chrono::milliseconds(100));
  MPI_Abort(MPI_COMM_WORLD, status);
}

}  // namespace overfit::mpi
