"""The instructor's side: `bootlab assign` and `bootlab grade`.

`course` keeps the course folder and writes `handout` notebooks. `grading` does the rest, in
this order:

=============  ==========================================================================
`exports`      walks a learning platform's folder or zip
`records`      keeps what was handed in, and the results
`submission`   reads one notebook: its assignment, its student id, each exercise's cells
`roster`       decides whose each notebook is
`autograde`    scores it with nbgrader, through `script`, `execute` and `in_kernel`
`marks`        adds the instructor's own marks, read by `sheets`
`feedback`     writes a page for each student
=============  ==========================================================================

Only `autograde`, `script` and `execute` need the extra ``teach``.
"""
