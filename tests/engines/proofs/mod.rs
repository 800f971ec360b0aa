//! The kernels' own source files, compiled against symbolic bits. A SAT solver shows that no board
//! tells them from the rules, and finds a board that does once an operation is broken.

mod mayan;
mod puyo;
mod symbolic;
