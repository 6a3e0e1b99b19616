"""What happens at the door: enrolment, check-in, attendance, visits and retention."""
