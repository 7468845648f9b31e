#include "cli/interrupt.hpp"
#include "cli/program.hpp"

int main(int argc, char** argv) {
  using namespace overfit::cli;
  Interrupts interrupts;
  Console console(interrupts);
  return run_program(argc, argv, console);
}
