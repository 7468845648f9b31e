#include "cli/command.hpp"
#include "cli/interrupt.hpp"

int main(int argc, char** argv) {
  using namespace overfit::cli;
  Interrupts interrupts;
  Console console(interrupts);
  return run_program(argc, argv, console);
}
