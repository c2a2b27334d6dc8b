/* The stream headers from before C++ had namespaces. Only the streams are taken out of `std`, so a
   program may still use names such as `count` and `list`. */
#pragma once
#include <fstream>
#include <iomanip>
#include <iostream>

using std::cerr; using std::cin; using std::clog; using std::cout;
using std::fstream; using std::ifstream; using std::ofstream;
using std::ios; using std::iostream; using std::istream; using std::ostream;
using std::dec; using std::endl; using std::ends; using std::flush; using std::hex; using std::oct; using std::ws;
using std::resetiosflags; using std::setfill; using std::setiosflags; using std::setprecision; using std::setw;
