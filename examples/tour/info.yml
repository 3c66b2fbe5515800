chart: chart.json
