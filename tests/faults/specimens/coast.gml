<FeatureCollection xmlns:gml="http://www.opengis.net/gml">
  <gml:featureMember>
    <coast><geometry><gml:LineString><gml:coordinates>0,0 5,5</gml:coordinates></gml:LineString></geometry></coast>
  </gml:featureMember>
</FeatureCollection>
