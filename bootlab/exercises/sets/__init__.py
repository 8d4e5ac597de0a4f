"""The exercises of the course: ``lectureNN.py`` defines ``SET``, an `ExerciseSet`.

These files hold the solutions. If you are working through the course, ask for a hint first.
"""
