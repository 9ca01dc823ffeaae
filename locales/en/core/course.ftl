course_finding = { $feature }: { $sentence }
