# Failing drivers, disks and processes.
