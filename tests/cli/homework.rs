//! Making, handing out and marking an exercise for each student.
