//! Choosing a solution: the searches, their reasons, the queries and the files.

mod build;
mod corpus;
mod faults;
mod queries;
mod reasons;
mod searches;
