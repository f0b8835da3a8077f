package diag

import "strings"

// Suggest adds to a message about an unknown name the nearest of those known, if one is near.
func Suggest(message Text, name string, known []string) Text {
	const longestName = 200 // the cost is the square of the length
	nearest, least := "", len(name)/3+1
	for _, candidate := range known {
		if len(name) > longestName || max(len(name)-len(candidate), len(candidate)-len(name)) >= least {
			continue
		}
		if distance := editDistance(strings.ToLower(name), strings.ToLower(candidate)); distance < least {
			nearest, least = candidate, distance
		}
	}
	if nearest == "" {
		return message
	}
	return Say("%s (did you mean %s?)", message, nearest)
}

func editDistance(a, b string) int {
	row := make([]int, len(b)+1)
	for j := range row {
		row[j] = j
	}
	for i := range len(a) {
		diagonal := row[0]
		row[0]++
		for j := range len(b) {
			if a[i] != b[j] {
				diagonal++
			}
			diagonal, row[j+1] = row[j+1], min(diagonal, row[j]+1, row[j+1]+1)
		}
	}
	return row[len(b)]
}
