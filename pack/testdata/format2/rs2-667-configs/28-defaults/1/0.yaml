sky: [26882, 873, 29441, 259, 24833, 29537]
male_titles: [513]
female_titles: [256]
