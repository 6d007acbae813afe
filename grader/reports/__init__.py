"""What comes of marking a class: feedback, tables of marks, the class report and gradebooks."""
